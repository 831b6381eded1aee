import axCheck from "ax-check/remark";

const remarkPlugins = [[axCheck, { catalogue: ["order_create"], check: true }]];

export default {
  title: "Docs",
  url: "https://example.com",
  baseUrl: "/some/where/",
  trailingSlash: false,
  // So that index.md is plain Markdown, and other.mdx is MDX.
  markdown: { format: "detect" },
  clientModules: [require.resolve("ax-check/widget"), "./library.js"],
  themes: ["@docusaurus/theme-classic"],
  plugins: [["@docusaurus/plugin-content-docs", { path: "fixtures", routeBasePath: "/", remarkPlugins }]],
};

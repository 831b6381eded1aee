import axCheck from "ax-check/markdown-it";

export default {
  base: "/some/where/",
  srcDir: "fixtures",
  outDir: "dist",
  themeConfig: { search: { provider: "local" } },
  markdown: { config: (md) => md.use(axCheck, { catalogue: ["order_create"], check: true }) },
};

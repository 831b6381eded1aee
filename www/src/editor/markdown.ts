import { jsonLanguage } from "@codemirror/lang-json";
import { markdown, markdownLanguage } from "@codemirror/lang-markdown";
import { yamlFrontmatter } from "@codemirror/lang-yaml";
import type { Extension } from "@codemirror/state";

export function markdownWithFrontmatter(): Extension {
  const content = markdown({
    base: markdownLanguage,
    codeLanguages: (name) => (name.startsWith("json") ? jsonLanguage : null),
    completeHTMLTags: false,
  });
  return yamlFrontmatter({ content });
}

import MarkdownIt, { type Token } from "markdown-it";
import { type ComponentChild, createElement } from "preact";

// HTML is parsed only so that comments can be left out. Tokens become elements, and no text becomes markup.
const parser = new MarkdownIt({ html: true });

function leafOf({ type, content, children }: Token): ComponentChild {
  if (type === "inline" || type === "image") return nodesOf(children ?? []);
  if (type === "code_inline") return <code>{content}</code>;
  if (type === "fence" || type === "code_block") return <pre>{content}</pre>;
  if (type === "softbreak") return " ";
  if (type === "hardbreak") return <br />;
  if (type === "hr") return <hr />;
  return type.startsWith("html") ? content.replace(/<!--.*?-->/gs, "") : content;
}

/** A link leads nowhere, and a heading stays out of this page's outline. */
function branchOf(opening: Token, children: ComponentChild[]): ComponentChild {
  const { tag, hidden } = opening;
  if (hidden) return children;
  if (tag === "a") return <u>{children}</u>;
  if (/^h\d$/.test(tag)) return <p class="heading">{children}</p>;
  if (tag === "ol") return <ol start={Number(opening.attrGet("start") ?? 1)}>{children}</ol>;
  return createElement(tag, null, children);
}

function nodesOf(tokens: readonly Token[]): ComponentChild[] {
  const open: { opening: Token; siblings: ComponentChild[] }[] = [];
  let nodes: ComponentChild[] = [];
  for (const token of tokens) {
    const closed = token.nesting < 0 ? open.pop() : undefined;
    if (closed) {
      closed.siblings.push(branchOf(closed.opening, nodes));
      nodes = closed.siblings;
    } else if (token.nesting > 0) {
      open.push({ opening: token, siblings: nodes });
      nodes = [];
    } else {
      nodes.push(leafOf(token));
    }
  }
  return nodes;
}

export const renderMarkdown = (text: string): ComponentChild => nodesOf(parser.parse(text, {}));

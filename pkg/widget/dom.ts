export type Child = Node | string | false | undefined;

/** Strings become text nodes. The widget never parses markup, so a snippet cannot inject any. */
export function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  attributes: Record<string, string> = {},
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  const node = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  fill(node, children);
  return node;
}

export function fill(parent: Element, children: readonly Child[]): void {
  const fragment = document.createDocumentFragment();
  for (const child of children) if (child) fragment.append(child);
  parent.replaceChildren(fragment);
}

/** A button that acts once for a double click, by whose second half another button may have taken its place. */
export function button(part: string, label: string, onPress: () => void): HTMLButtonElement {
  const node = element("button", { type: "button", part }, label);
  // Nor does that half take the focus from where the first one put it.
  node.addEventListener("mousedown", (event) => event.detail > 1 && event.preventDefault());
  node.addEventListener("click", (event) => event.detail > 1 || onPress());
  return node;
}

/** A message of the core, with its `code spans` set as code. */
export function prose(text: string): Child[] {
  return text.split(/`([^`]+)`/).map((part, index) => (index % 2 ? element("code", {}, part) : part));
}

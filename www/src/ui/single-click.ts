/** For a list that shifts when it is clicked: the second click of a double one would land on the next item. */
export function ignoreRepeatedClick(event: MouseEvent): void {
  if (event.detail > 1) event.stopPropagation();
}

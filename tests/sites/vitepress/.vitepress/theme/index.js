import * as full from "ax-check";
import * as slim from "ax-check/slim";
import "ax-check/widget";

if (typeof window !== "undefined") window.library = { full, slim };

export { default } from "vitepress/theme";

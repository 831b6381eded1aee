import * as full from "ax-check";
import * as slim from "ax-check/slim";

if (typeof window !== "undefined") window.library = { full, slim };

import * as full from "ax-check";
import * as slim from "ax-check/slim";
import "ax-check/widget";

window.library = { full, slim };

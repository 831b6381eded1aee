import { setLinter } from "ax-check/widget";
import { render } from "preact";
import { startAddresses } from "./address.ts";
import { call } from "./analysis/client.ts";
import { startChecking } from "./analysis/results.ts";
import { App } from "./shell/app.tsx";
import "./styles/index.css";
import { startTheme } from "./theme.ts";
import { openLast, openLinkInAddress, startLeavingDeleted } from "./workspace/opening.ts";
import { loadSaved, startSaving } from "./workspace/saving.ts";

startTheme();
// The worker has the full build, so the rule reference can show TypeScript and Python examples too.
setLinter((files, options) => call("lintSurface", files, options));

await loadSaved();
openLast();
await openLinkInAddress();
addEventListener("hashchange", openLinkInAddress);

startAddresses();
startSaving();
startLeavingDeleted();
startChecking();
render(<App />, document.getElementById("app") as HTMLElement);

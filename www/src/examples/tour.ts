import { createWorkspace } from "../workspace/model.ts";
import { servedFile } from "./catalogue.ts";

const readme = `# Parcels

Call \`book_parcel\` to have a parcel collected.

\`parcel_book\` takes \`speed\`, which defaults to \`express\`.

## Tools

<!-- ax-check:tools -->

| Tool | Description |
| --- | --- |
| \`parcel_book\` | Book a courier. |

<!-- /ax-check:tools -->

## Try it

Choose a finding to see what is behind it. Edit either side, and the findings follow as you type.

To check your own project, drop its folder on this page or connect to its server. Nothing is uploaded.
`;

// Written out, since JSON.stringify would spread each schema over a screen.
const catalogue = `{
  "tools": [
    {
      "name": "parcel_book",
      "description": "Book a courier to collect one parcel from the account's address.",
      "inputSchema": {
        "type": "object",
        "properties": {
          "speed": {
            "type": "string",
            "description": "How fast it travels.",
            "enum": ["standard", "express"],
            "default": "standard"
          }
        }
      }
    },
    {
      "name": "parcel_list",
      "description": "List the parcels that are on their way, with the last stop of each.",
      "inputSchema": { "type": "object" }
    }
  ]
}
`;

export const tour = createWorkspace("Stale README", [{ path: "README.md", content: readme }, servedFile(catalogue)]);

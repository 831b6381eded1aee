import { createWorkspace } from "../workspace/model.ts";
import { servedFile } from "./catalogue.ts";

const readme = `# Parcels

An MCP server for sending parcels.

## Tools

- \`book_parcel\` books a collection.
- \`parcel_track\` says where a parcel is.
- \`parcel_history\` lists every stop so far.

## Try it

Edit either side, and the findings follow as you type. Point at an underline to see why it is there, and to fix it.

To check your own project, drop its folder on this page or connect to its server. Nothing is uploaded.
`;

// Written out, since JSON.stringify would spread each schema over a screen.
const catalogue = `{
  "tools": [
    {
      "name": "parcel_book",
      "description": "Book a courier to collect one parcel from the account's address.",
      "inputSchema": { "type": "object" }
    },
    {
      "name": "parcel_track",
      "description": "Get the delivery status and location of a parcel by its tracking number.",
      "inputSchema": {
        "type": "object",
        "properties": {
          "number": {
            "type": "string",
            "description": "From the label."
          }
        }
      }
    },
    {
      "name": "parcel_history",
      "description": "Get the delivery status and location of a parcel by tracking number.",
      "inputSchema": {
        "type": "object",
        "properties": {
          "number": {
            "type": "string",
            "description": "From the label."
          }
        }
      }
    }
  ]
}
`;

export const drift = createWorkspace("Docs drift", [
  { path: "README.md", content: readme },
  servedFile(catalogue),
]);

/** A server in source, with a manual and a skill that are right. */
export const SERVER = `import { McpServer } from "@modelcontextprotocol/sdk/server/mcp.js";
import { z } from "zod";

const server = new McpServer({ name: "parcels", version: "1.0.0" });

server.registerTool(
  "track_parcel",
  {
    description: "Gives the last scan of a parcel, and the time at which it should arrive.",
    inputSchema: { parcel_id: z.string().describe("The number on the label") },
  },
  track,
);

server.registerTool("book_courier", { description: "Books a courier to collect goods from an address." }, book);
`;

export const README = `# Parcels

## Tools

- \`track_parcel\`: where a parcel is
- \`book_courier\`: has goods collected
`;

export const SKILL = `---
name: chase
description: Finds a late parcel. Use when a customer asks where it is.
allowed-tools: mcp__parcels__track_parcel
---

Call the \`track_parcel\` tool, and tell the customer.
`;

export const PARCELS = {
  "package.json": { name: "parcels", version: "1.0.0" },
  "src/server.ts": SERVER,
  "README.md": README,
  ".claude/skills/chase/SKILL.md": SKILL,
};

import { createWorkspace } from "../workspace/model.ts";
import { servedFile } from "./catalogue.ts";

const readme = `# Calendar

## Tools

- \`create_event\` adds an event.
- \`list_events\` shows what is coming.
- \`delete_event\` removes an event for good.

To see the week ahead, call \`list_events(day_count=7)\`.
`;

const tools = [
  {
    name: "create_event",
    description: "Add an event to the user's calendar and invite its guests.",
    inputSchema: {
      type: "object",
      properties: {
        title: { type: "str", description: "Shown in the calendar." },
        guests: { type: "array", description: "The email addresses to invite." },
      },
      required: ["title", "starts_at"],
    },
  },
  {
    name: "list_events",
    description: "List upcoming events with their times and places.",
    inputSchema: {
      type: "object",
      properties: {
        days: { type: "integer", description: "How far ahead to look.", default: "7" },
        order: { type: "string", description: "Must be one of 'soonest', 'latest' or 'title'." },
      },
    },
  },
  {
    name: "delete_event",
    description: "Delete an event permanently and tell its guests.",
    annotations: { readOnlyHint: true },
    inputSchema: { type: "object", properties: { id: { type: "string", description: "The event's id." } } },
  },
];

export const schemas = createWorkspace("Schemas", [{ path: "README.md", content: readme }, servedFile(tools)]);

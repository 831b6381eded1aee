// The events of each coding agent, with the fields that its docs list. The sources are in docs/hook.md.

const blocked = (decision) => (answer) => {
  return Object.keys(answer).join() === "decision,reason" && answer.decision === decision ? answer.reason : undefined;
};

/** `event` takes the folder, the session and whether a hook has held the agent; `message` reads an answer. */
export const AGENTS = {
  "claude-code": {
    event: (cwd, session, wasHeld) => ({
      session_id: session,
      transcript_path: "/transcripts/one.jsonl",
      cwd,
      permission_mode: "default",
      hook_event_name: "Stop",
      stop_hook_active: wasHeld,
      last_assistant_message: "The file is moved.",
      background_tasks: [],
      session_crons: [],
    }),
    message: blocked("block"),
    silence: "",
  },
  codex: {
    event: (cwd, session, wasHeld) => ({
      session_id: session,
      turn_id: "turn-1",
      transcript_path: null,
      cwd,
      hook_event_name: "Stop",
      model: "a-model",
      permission_mode: "default",
      stop_hook_active: wasHeld,
      last_assistant_message: null,
    }),
    message: blocked("block"),
    silence: "",
  },
  cursor: {
    event: (cwd, session, wasHeld) => ({
      conversation_id: session,
      generation_id: "generation-1",
      model: "a-model",
      hook_event_name: "stop",
      cursor_version: "3.7.0",
      workspace_roots: [cwd],
      user_email: null,
      transcript_path: null,
      status: "completed",
      loop_count: Number(wasHeld),
    }),
    message: (answer) => answer.followup_message,
    silence: "{}\n",
  },
  "gemini-cli": {
    event: (cwd, session, wasHeld) => ({
      session_id: session,
      transcript_path: "/transcripts/one.json",
      cwd,
      hook_event_name: "AfterAgent",
      timestamp: "2026-08-04T12:00:00.000Z",
      prompt: "Move the file.",
      prompt_response: "The file is moved.",
      stop_hook_active: wasHeld,
    }),
    message: blocked("deny"),
    silence: "{}\n",
  },
};

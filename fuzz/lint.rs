//! `lint_surface` with every rule, on one file of any kind. The first byte chooses the kind.
#![no_main]

#[path = "../tests/core/engine/generated_input.rs"]
mod generated_input;

const PATHS: [&str; 14] = [
    "CLAUDE.md", ".claude/skills/ship/SKILL.md", ".claude/agents/clerk.md", "guide.mdx", "tools.json", "tools.jsonl",
    ".cursor/mcp.json", ".codex/config.toml", "server.json", "server.ts", "server.py", ".gitignore", "README.md",
    ".claude-plugin/plugin.json",
];

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    if let [kind, content @ ..] = data {
        generated_input::assert_steady(PATHS[usize::from(*kind) % PATHS.len()], content);
    }
});

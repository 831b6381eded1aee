//! What clients and model APIs refuse or cut, as one dated table. docs/clients.md is generated from it.

use crate::text::{names, phrase};

/// When the figures were last checked against their sources.
#[cfg(feature = "codegen")]
pub const CHECKED: &str = "2026-12-25";

/// Something in a schema that a client refuses.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Refusal {
    RootKeyword(&'static str),
    /// At any depth.
    Keyword(&'static str),
    ArrayWithoutItems,
    /// A top-level property name outside `[a-zA-Z0-9_.-]{1,64}`.
    PropertyName,
    /// An object without `additionalProperties: false`.
    OpenObject,
    OptionalProperty,
    TypeList,
    /// `""` in an `enum`.
    EmptyChoice,
    /// `minItems` above 1.
    LongMinimum,
}

/// How a client builds the name that the model sees: `lead`, the server's name, `gap`, the tool's name.
#[derive(Debug, Clone, Copy)]
pub struct Prefix {
    pub lead: &'static str,
    pub gap: &'static str,
    /// The whole prefix is cut to this length.
    pub max: usize,
}

#[derive(Debug)]
pub struct Client {
    pub id: &'static str,
    pub title: &'static str,
    pub is_default: bool,
    pub prefix: Option<Prefix>,
    /// With the prefix, and what happens to a longer name.
    pub name_length: Option<(usize, &'static str)>,
    /// The characters of a name, beside ASCII letters and digits. Nothing if the client rewrites the others.
    pub name_marks: Option<&'static str>,
    /// Characters, after which a tool's description is cut.
    pub description: Option<usize>,
    /// Characters, after which a server's instructions are cut.
    pub server_instructions: Option<usize>,
    /// Characters of a skill's description, and what happens to a longer one.
    pub skill_description: Option<(usize, &'static str)>,
    /// The name of an instruction file, and the bytes of it that are read.
    pub instruction_file: Option<(&'static str, usize)>,
    pub tools: Option<usize>,
    pub refuses: &'static [Refusal],
    #[cfg_attr(not(feature = "codegen"), expect(dead_code, reason = "for the docs"))]
    pub source: &'static str,
}

use Refusal::*;

const NO_LIMITS: Client = Client {
    id: "",
    title: "",
    is_default: true,
    prefix: None,
    name_length: None,
    name_marks: None,
    description: None,
    server_instructions: None,
    skill_description: None,
    instruction_file: None,
    tools: None,
    refuses: &[],
    source: "",
};

const DOUBLE_UNDERSCORES: Option<Prefix> = Some(Prefix { lead: "mcp__", gap: "__", max: usize::MAX });

pub static CLIENTS: &[Client] = &[
    Client {
        id: "anthropic",
        title: "the Anthropic API",
        name_length: Some((128, "refuses")),
        name_marks: Some("_-"),
        skill_description: Some((1024, "refuses")),
        refuses: &[RootKeyword("oneOf"), RootKeyword("anyOf"), RootKeyword("allOf"), PropertyName],
        source: "platform.claude.com/docs/en/agents-and-tools/tool-use/define-tools; code.claude.com/docs/en/mcp; the Agent Skills specification",
        ..NO_LIMITS
    },
    Client {
        id: "anthropic-strict",
        title: "Anthropic's strict mode",
        is_default: false,
        tools: Some(20),
        refuses: &[
            OpenObject,
            Keyword("oneOf"),
            Keyword("not"),
            Keyword("minimum"),
            Keyword("maximum"),
            Keyword("exclusiveMinimum"),
            Keyword("exclusiveMaximum"),
            Keyword("multipleOf"),
            Keyword("minLength"),
            Keyword("maxLength"),
            Keyword("maxItems"),
            Keyword("uniqueItems"),
            Keyword("contains"),
            LongMinimum,
        ],
        source: "platform.claude.com/docs/en/build-with-claude/structured-outputs",
        ..NO_LIMITS
    },
    Client {
        id: "claude-code",
        title: "Claude Code",
        prefix: DOUBLE_UNDERSCORES,
        name_length: Some((128, "drops")),
        description: Some(4096),
        server_instructions: Some(4096),
        skill_description: Some((1536, "cuts")),
        instruction_file: Some(("CLAUDE.md", 4 << 20)),
        refuses: &[PropertyName],
        source: "code.claude.com/docs/en/mcp, /skills and /memory",
        ..NO_LIMITS
    },
    Client {
        id: "openai",
        title: "the OpenAI API",
        name_length: Some((64, "refuses")),
        name_marks: Some("_-"),
        tools: Some(128),
        refuses: &[
            RootKeyword("oneOf"),
            RootKeyword("anyOf"),
            RootKeyword("allOf"),
            RootKeyword("enum"),
            RootKeyword("const"),
            RootKeyword("not"),
            ArrayWithoutItems,
        ],
        source: "developers.openai.com/api/docs/guides/function-calling; the tool count and schema faults from users' reports of its errors",
        ..NO_LIMITS
    },
    Client {
        id: "openai-strict",
        title: "OpenAI's strict mode",
        is_default: false,
        refuses: &[
            OpenObject,
            OptionalProperty,
            Keyword("allOf"),
            Keyword("not"),
            Keyword("if"),
            Keyword("dependentRequired"),
            Keyword("dependentSchemas"),
            Keyword("uniqueItems"),
            Keyword("contains"),
        ],
        source: "developers.openai.com/api/docs/guides/structured-outputs",
        ..NO_LIMITS
    },
    Client {
        id: "codex",
        title: "Codex",
        prefix: DOUBLE_UNDERSCORES,
        name_length: Some((64, "shortens")),
        instruction_file: Some(("AGENTS.md", 32 << 10)),
        source: "openai/codex, codex-rs/codex-mcp/src/tools.rs; developers.openai.com/codex/guides/agents-md",
        ..NO_LIMITS
    },
    Client {
        id: "gemini",
        title: "the Gemini API",
        name_length: Some((128, "refuses")),
        name_marks: Some("_-.:"),
        tools: Some(512),
        source: "the typings of @google/genai 2.32.0",
        ..NO_LIMITS
    },
    Client {
        id: "gemini-strict",
        title: "Gemini's `parameters` field",
        is_default: false,
        refuses: &[
            Keyword("$ref"),
            Keyword("oneOf"),
            Keyword("allOf"),
            Keyword("const"),
            Keyword("additionalProperties"),
            TypeList,
            EmptyChoice,
        ],
        source: "the typings of @google/genai 2.32.0; the empty value from users' reports of its errors",
        ..NO_LIMITS
    },
    Client {
        id: "gemini-cli",
        title: "Gemini CLI",
        prefix: Some(Prefix { lead: "mcp_", gap: "_", max: usize::MAX }),
        name_length: Some((63, "shortens")),
        source: "google-gemini/gemini-cli, packages/core/src/tools/mcp-tool.ts",
        ..NO_LIMITS
    },
    Client {
        id: "vscode",
        title: "VS Code",
        prefix: Some(Prefix { lead: "mcp_", gap: "_", max: 18 }),
        name_length: Some((64, "shortens")),
        tools: Some(128),
        refuses: &[ArrayWithoutItems],
        source: "VS Code's `McpToolName`; microsoft/vscode-copilot-chat, toolSchemaNormalizer.ts; code.visualstudio.com/docs",
        ..NO_LIMITS
    },
    Client {
        id: "cursor",
        title: "Cursor",
        prefix: Some(Prefix { lead: "", gap: "", max: usize::MAX }),
        name_length: Some((60, "drops")),
        source: "a user's report, ComposioHQ/composio#2788",
        ..NO_LIMITS
    },
    Client {
        id: "windsurf",
        title: "Windsurf",
        is_default: false,
        tools: Some(100),
        source: "docs.devin.ai/desktop/cascade/mcp, as others quote it",
        ..NO_LIMITS
    },
    Client { id: "opencode", title: "OpenCode", is_default: false, source: "opencode.ai/docs", ..NO_LIMITS },
    Client {
        id: "copilot-cli",
        title: "Copilot CLI",
        is_default: false,
        source: "github/docs, add-mcp-servers.md",
        ..NO_LIMITS
    },
    Client {
        id: "visual-studio",
        title: "Visual Studio",
        is_default: false,
        source: "MicrosoftDocs/visualstudio-docs, ide/mcp-servers.md",
        ..NO_LIMITS
    },
    Client {
        id: "bedrock",
        title: "Amazon Bedrock",
        name_length: Some((64, "refuses")),
        name_marks: Some("_-"),
        source: "docs.aws.amazon.com/bedrock/latest/APIReference/API_runtime_ToolSpecification.html",
        ..NO_LIMITS
    },
];

/// Whether `Options.clients` names this client.
pub fn is_named(choices: &[String], client: &str) -> bool {
    choices.iter().any(|choice| choice.trim_start_matches('+') == client)
}

/// Whether `Options.clients` only adds to the clients that would count without it.
pub fn only_adds(choices: &[String]) -> bool {
    choices.iter().all(|choice| choice.starts_with('+'))
}

/// The clients that `Options.clients` stands for. A strict mode brings its API's own limits with it.
pub fn selected(choices: &[String]) -> Vec<&'static Client> {
    let keeps_default = only_adds(choices);
    let is_chosen = |client: &Client| {
        choices
            .iter()
            .map(|choice| choice.trim_start_matches('+'))
            .any(|id| id == client.id || id.strip_suffix("-strict") == Some(client.id))
    };
    CLIENTS.iter().filter(|client| (keeps_default && client.is_default) || is_chosen(client)).collect()
}

pub fn validate(choices: &[String]) -> Result<(), String> {
    let ids: Vec<&str> = CLIENTS.iter().map(|client| client.id).collect();
    match choices.iter().map(|choice| choice.trim_start_matches('+')).find(|id| !ids.contains(id)) {
        None => Ok(()),
        Some(id) => {
            let suggestion = phrase::did_you_mean(names::closest(id, ids.iter().copied()));
            Err(format!(
                "there is no client {}.{suggestion} The clients are {}.",
                phrase::code(id),
                phrase::join(&ids, "and")
            ))
        }
    }
}

/// "the OpenAI API and VS Code".
pub fn titles<'c>(clients: impl IntoIterator<Item = &'c Client>) -> String {
    phrase::join(&clients.into_iter().map(|client| client.title).collect::<Vec<_>>(), "and")
}

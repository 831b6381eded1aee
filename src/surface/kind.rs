//! What a file is, from its path and then from its content.

use std::sync::LazyLock;

use super::clients::{self, CLIENTS, Places};
use super::runners;
use super::tree::Tree;
use crate::syntax::Value;
use crate::syntax::source::languages;
use crate::text::names;
use crate::text::paths::{self, ancestors, extension, file_name, parent};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum FileKind {
    /// AGENTS.md, CLAUDE.md and their like.
    Instructions,
    CursorRule,
    CopilotInstructions,
    Skill,
    /// Other Markdown in a skill's folder.
    SkillPage,
    /// Claude Code's.
    Subagent,
    /// An agent of Copilot, Cursor, Gemini CLI or OpenCode.
    OtherAgent,
    Command,
    LlmsTxt,
    /// Any other Markdown: a manual.
    Doc,
    /// JSON whose kind its content has to tell.
    Json,
    /// One catalogue a line.
    JsonLines,
    Catalogue,
    /// A client's or an agent's settings: hooks, allow-lists or lists of tools.
    Settings,
    /// Any file in which a client looks for its servers.
    McpConfig,
    Plugin,
    Marketplace,
    ServerJson,
    McpbManifest,
    ServerCard,
    PackageJson,
    Pyproject,
    GoMod,
    /// Any other file that defines a runner's tasks.
    Tasks,
    Gitignore,
    /// The record of the skills that were installed from elsewhere.
    SkillsLock,
    CiConfig,
    Source,
    /// Text that is only searched for the names of tools.
    Other,
}

use FileKind::*;

type List = LazyLock<Vec<&'static str>>;

/// One list of all clients' places, with those of clients of which nothing else is known.
fn merged(list: fn(&'static Places) -> &'static [&'static str], more: &'static [&'static str]) -> Vec<&'static str> {
    clients::places(list).chain(more).copied().collect()
}

static INSTRUCTION_NAMES: List = List::new(|| merged(|places| places.instructions, &[".clinerules"]));
static CONFIG_ENDINGS: List = List::new(|| merged(|places| places.configs, &[]));
static OTHER_AGENT_FOLDERS: List = List::new(|| merged(|places| places.agents, &[]));
static COMMAND_FOLDERS: List = List::new(|| merged(|places| places.commands, &[]));
static RULE_FOLDERS: List = List::new(|| merged(|places| places.rules, &[".clinerules"]));
pub static PLUGIN_FOLDERS: List = List::new(|| {
    CLIENTS.iter().filter_map(|client| client.places.plugin_mark).filter(|mark| mark.starts_with('.')).collect()
});
/// The folders in which clients look for a project's own skills, subagents and commands.
static CLIENT_FOLDERS: List = List::new(|| {
    let own = clients::places(|places| places.folders).map(|(name, _)| *name);
    own.filter(|name| *name != ".vscode").chain([".agent", ".junie"]).collect()
});
const CI_FILES: &[&str] =
    &[".gitlab-ci.yml", "azure-pipelines.yml", "bitbucket-pipelines.yml", "Jenkinsfile", ".travis.yml"];
const CI_FOLDERS: &[&str] = &[".github/workflows", ".circleci", ".buildkite", ".ci", ".forgejo/workflows"];

impl FileKind {
    pub fn of_path(path: &str, tree: &Tree) -> Self {
        let name = file_name(path);
        match extension(path).to_ascii_lowercase().as_str() {
            "md" | "mdx" | "mdc" | "markdown" => markdown_kind(path, tree),
            _ if name == "package.json" => PackageJson,
            _ if name == "pyproject.toml" => Pyproject,
            _ if name == "go.mod" => GoMod,
            _ if runners::has_tasks(path) => Tasks,
            "json" if name == "skills-lock.json" => SkillsLock,
            "json" | "jsonc" | "toml" if CONFIG_ENDINGS.iter().any(|end| paths::ends_with(path, end)) => McpConfig,
            "json" | "jsonc" if is_in(path, ".claude") && name.starts_with("settings") => Settings,
            "json" if name == "plugin.json" && PLUGIN_FOLDERS.contains(&file_name(parent(path))) => Plugin,
            "json" if is_marketplace(path) => Marketplace,
            "json" if holds_hooks(path, tree) => Settings,
            "json" | "jsonc" => Json,
            "jsonl" | "ndjson" => JsonLines,
            _ if languages::of(path).is_some() => Source,
            _ if INSTRUCTION_NAMES.contains(&name) => Instructions,
            _ if name == "llms.txt" => LlmsTxt,
            _ if name == ".gitignore" => Gitignore,
            _ if CI_FILES.contains(&path) || CI_FOLDERS.contains(&parent(path)) => CiConfig,
            _ => Other,
        }
    }

    /// The kind of a JSON file whose name says nothing.
    pub fn of_json(path: &str, root: &Value) -> Self {
        let schema = root.str_of("$schema").unwrap_or_default();
        let name = file_name(path);
        let is_mcpb = root.has("dxt_version")
            || (root.str_of("manifest_version").is_some() && (root.has("server") || root.has("tools")))
            || root.get("server").is_some_and(|server| server.has("entry_point") || server.has("mcp_config"));
        if is_mcpb {
            McpbManifest
        } else if name.contains("server-card") || schema.contains("server-card") {
            ServerCard
        } else if schema.ends_with("/server.schema.json")
            || (name == "server.json" && (root.has("packages") || root.has("remotes")))
        {
            ServerJson
        } else if root.has("mcpServers") && !root.has("tools") {
            McpConfig
        } else if super::catalogue::tool_list(root).is_some_and(|list| super::catalogue::holds_tools(root, list)) {
            Catalogue
        } else if has_nested_tool_list(root) || has_hooks(root) {
            Settings
        } else {
            Other
        }
    }

    pub fn is_markdown(self) -> bool {
        self.guides_agents() || self == Doc
    }

    /// Markdown that an agent loads and follows.
    pub fn guides_agents(self) -> bool {
        self.is_instructions() || matches!(self, Skill | SkillPage | Subagent | OtherAgent | Command | LlmsTxt)
    }

    pub fn is_instructions(self) -> bool {
        matches!(self, Instructions | CursorRule | CopilotInstructions)
    }

    /// A client reads its frontmatter.
    pub fn has_frontmatter(self) -> bool {
        matches!(self, Skill | Subagent | OtherAgent | Command | CursorRule | CopilotInstructions)
    }

    pub fn is_manifest(self) -> bool {
        matches!(self, McpConfig | ServerJson | McpbManifest | ServerCard | Plugin | Marketplace)
    }

    /// Read to judge other files, and not linted.
    pub fn is_context(self) -> bool {
        matches!(self, PackageJson | Pyproject | GoMod | Tasks | Gitignore | SkillsLock | CiConfig)
    }

    pub fn label(self) -> &'static str {
        match self {
            Instructions | CursorRule | CopilotInstructions => "instructions",
            Skill | SkillPage => "skill",
            Subagent | OtherAgent => "subagent",
            Command => "command",
            LlmsTxt => "llms.txt",
            Doc => "doc",
            Json | JsonLines | Catalogue => "catalogue",
            Settings | McpConfig => "config",
            ServerJson | McpbManifest | ServerCard | Plugin | Marketplace => "manifest",
            Source => "source",
            PackageJson | Pyproject | GoMod | Tasks | Gitignore | SkillsLock | CiConfig | Other => "context",
        }
    }
}

fn is_marketplace(path: &str) -> bool {
    let is_placed =
        PLUGIN_FOLDERS.contains(&file_name(parent(path))) || paths::ends_with(parent(path), ".agents/plugins");
    file_name(path) == "marketplace.json" && is_placed
}

/// Where a client or a plugin looks for hooks by default, and where people expect Claude Code to.
fn holds_hooks(path: &str, tree: &Tree) -> bool {
    let is_plugins = || paths::ends_with(path, "hooks/hooks.json") && is_plugin_root(parent(parent(path)), tree);
    paths::ends_with(parent(path), ".github/hooks")
        || (file_name(path) == "hooks.json" && (CLIENT_FOLDERS.contains(&file_name(parent(path))) || is_plugins()))
}

fn is_plugin_root(folder: &str, tree: &Tree) -> bool {
    PLUGIN_FOLDERS.iter().filter_map(|mark| paths::join(folder, mark)).any(|manifests| tree.has_folder(&manifests))
}

fn has_hooks(root: &Value) -> bool {
    let is_hook = |item: &Value| item.first_of(&["hooks", "command", "bash"]).is_some();
    root.members_of("hooks").iter().any(|event| event.value.items().iter().any(is_hook))
}

fn has_nested_tool_list(root: &Value) -> bool {
    let mut is_found = false;
    root.walk(&mut |value| {
        is_found |= value
            .items_of("tools")
            .iter()
            .any(|item| item.as_str().or(item.str_of("name")).is_some_and(|name| !name.contains(' ')))
    });
    is_found
}

fn is_in(path: &str, folder: &str) -> bool {
    ancestors(parent(path)).any(|above| paths::ends_with(above, folder))
}

fn markdown_kind(path: &str, tree: &Tree) -> FileKind {
    let name = file_name(path);
    let is_readme = name.to_ascii_lowercase().starts_with("readme");
    let is_in_plugin = |folder: &str| {
        file_name(parent(path)) == folder
            && paths::join(parent(parent(path)), ".claude-plugin/plugin.json")
                .is_some_and(|manifest| tree.has_file(&manifest))
    };
    let is_in_any = |folders: &[&str]| folders.iter().any(|folder| is_in(path, folder));
    if name == "SKILL.md" {
        Skill
    } else if INSTRUCTION_NAMES.contains(&name) || paths::ends_with(path, ".junie/guidelines.md") {
        Instructions
    } else if name.ends_with(".mdc") {
        CursorRule
    } else if name.ends_with(".instructions.md") {
        CopilotInstructions
    } else if name.ends_with(".agent.md") || name.ends_with(".chatmode.md") {
        OtherAgent
    } else if is_readme {
        Doc
    } else if is_in(path, ".claude/agents") || is_in_plugin("agents") {
        Subagent
    } else if is_in_any(&OTHER_AGENT_FOLDERS) {
        OtherAgent
    } else if is_in_any(&COMMAND_FOLDERS) || is_in_plugin("commands") || name.ends_with(".prompt.md") {
        Command
    } else if is_rule(path) {
        Instructions
    } else if tree.skill_folder(path).is_some_and(|folder| !folder.is_empty() || path.starts_with("references/")) {
        SkillPage
    } else {
        Doc
    }
}

/// It lies in a client's folder of rules.
pub fn is_rule(path: &str) -> bool {
    RULE_FOLDERS.iter().any(|folder| is_in(path, folder))
}

/// The folder of the project that a file in `.claude/`, `.cursor/` or the like belongs to.
pub fn client_project(path: &str) -> Option<&str> {
    ancestors(parent(path)).filter(|folder| CLIENT_FOLDERS.contains(&file_name(folder))).last().map(parent)
}

/// Every word that marks a test holds one of these. Most paths have none, and need not be taken apart.
fn may_be_test(path: &str) -> bool {
    path.as_bytes().windows(3).any(|three| {
        let lower = [three[0], three[1], three[2]].map(|byte| byte.to_ascii_lowercase());
        matches!(&lower, b"tes" | b"e2e" | b"spe" | b"moc" | b"fix" | b"fak" | b"eva" | b"gol" | b"sna")
    })
}

/// Tests and their data.
pub fn is_test(path: &str) -> bool {
    const FOLDERS: &[&str] = &[
        "test", "tests", "__tests__", "__mocks__", "__fixtures__", "__snapshots__", "fixture", "fixtures", "testdata",
        "test-data", "test_data", "test-fixtures", "testHelpers", "test-helpers", "test-utils", "mocks", "e2e",
        "integration-tests", "integration_tests", "evals", "goldens",
    ];
    if !may_be_test(path) {
        return false;
    }
    let name = file_name(path);
    // A skill may well be called `test`.
    let folders = || parent(path).split('/');
    let mut outside_skills = folders().take_while(|folder| *folder != "skills" && !CLIENT_FOLDERS.contains(folder));
    let is_data = |(above, folder)| above != "skills" && matches!(folder, "fixtures" | "testdata" | "goldens");
    outside_skills.any(|folder| FOLDERS.contains(&folder))
        || folders().zip(folders().skip(1)).any(is_data)
        || (!name.ends_with(".md") && [".test.", ".spec.", "_test."].iter().any(|mark| name.contains(mark)))
        || (name.ends_with(".py") && (name.starts_with("test_") || name == "conftest.py"))
}

/// Source that tests or imitates the project's own. Below a folder of tools, `run-tests` is a tool.
pub fn is_test_code(path: &str) -> bool {
    const LAST_WORDS: &[&str] =
        &["test", "tests", "e2e", "spec", "specs", "mocks", "fixtures", "testutil", "testutils"];
    if !may_be_test(path) {
        return false;
    }
    let is_for_tests = |folder: &str| {
        let words = names::split(folder);
        let is = |word: Option<&&str>, known: &[&str]| {
            word.is_some_and(|word| known.iter().any(|one| one.eq_ignore_ascii_case(word)))
        };
        is(words.last(), LAST_WORDS)
            || is(words.first(), &["e2e", "mock", "fake"])
            || is(words.first(), &["test"]) && words.len() == 2
    };
    let mut folders =
        parent(path).split('/').take_while(|folder| !folder.eq_ignore_ascii_case("tools") && *folder != "skills");
    let stem = paths::stem(path);
    let is_stand_in = |name: &str| {
        names::lower_words(name)
            .windows(2)
            .any(|pair| matches!(&*pair[0], "mock" | "fake" | "test") && matches!(&*pair[1], "server" | "mcp"))
    };
    is_test(path) || folders.any(is_for_tests) || stem == "tests" || path.split('/').any(is_stand_in)
}

/// What tests read, and examples: their files are named like those of any project.
pub fn is_test_data(path: &str) -> bool {
    const FOLDERS: &[&str] = &[
        "fixture", "fixtures", "__fixtures__", "testdata", "test-data", "test_data", "templates", "corpus", "corpora",
    ];
    parent(path).split('/').any(|folder| FOLDERS.contains(&folder))
}

/// Examples, templates and scratch files.
pub fn is_sample(path: &str) -> bool {
    const WORDS: &[&str] = &[
        "example", "examples", "sample", "samples", "demo", "demos", "play", "playground", "scratch", "tmp", "docs",
        "templates", "snapshot", "snapshots",
    ];
    // In `com/example/App.java` the word is a package's.
    let mut parts = path.split(['/', '.']).take_while(|part| !matches!(*part, "java" | "kotlin"));
    parts.any(|part| WORDS.contains(&part)) && !file_name(path).starts_with('.')
}

/// Vendored code, or what has the look of a copied release: a folder that is named for a version.
pub fn is_borrowed(path: &str) -> bool {
    let is_version = |folder: &str| {
        folder.starts_with(|c: char| c.is_ascii_digit())
            && folder.bytes().all(|byte| byte.is_ascii_digit() || byte == b'.')
    };
    let is_foreign =
        |folder: &str| matches!(folder, "external" | "extern" | "deps" | "Pods" | "venv" | "c++" | "3rdparty");
    is_vendored(path) || parent(path).split('/').any(|folder| is_version(folder) || is_foreign(folder))
}

/// Other people's code, kept in the project.
pub fn is_vendored(path: &str) -> bool {
    const FOLDERS: &[&str] = &[
        "node_modules", "vendor", "vendored", "_vendor", "third_party", "third-party", "site-packages", ".venv",
        ".yarn",
    ];
    parent(path).split('/').any(|folder| FOLDERS.contains(&folder)) || path.ends_with(".min.js")
}

/// Records of the past and plans, in which old names and names to come are right.
pub fn is_history(path: &str) -> bool {
    const NAMES: &[&str] = &["changelog", "changes", "history", "release-notes", "release_notes", "releases"];
    const WORDS: &[&str] =
        &["migration", "upgrading", "upgrade", "roadmap", "proposal", "adr", "rfc", "prd", "postmortem"];
    const FOLDERS: &[&str] = &[
        "changelog", "changelogs", "releases", "adr", "adrs", "rfcs", "plans", "proposals", "blog", "research",
        "planning",
    ];
    let name = file_name(path).to_ascii_lowercase();
    let words = || name.split(['-', '_', '.']);
    // 2025-06-14-cache.md and v2.1-notes.md.
    let is_number = |word: &str| !word.is_empty() && word.bytes().all(|byte| byte.is_ascii_digit());
    let is_dated = words().zip(words().skip(1)).any(|(first, second)| {
        is_number(second)
            && is_number(
                first.strip_prefix('v').or(first.strip_prefix("20").filter(|year| year.len() == 2)).unwrap_or_default(),
            )
    });
    is_dated
        || NAMES.iter().any(|start| name.starts_with(start))
        || words().any(|word| WORDS.contains(&word))
        || words().nth_back(1) == Some("plan")
        || parent(path).split('/').any(|folder| FOLDERS.contains(&folder) || folder.contains("archive"))
}

/// A page in a folder of prompts. It speaks to an agent in any project.
pub fn is_prompt(path: &str) -> bool {
    is_in(path, "prompts")
}

/// `package-lock.json` and `packages.lock.json`, but not `lock.go` or `clock.py`.
pub fn is_lock_file(path: &str) -> bool {
    let (stem, extension) = (paths::stem(path), extension(path));
    extension.starts_with("lock")
        || (matches!(extension, "json" | "yaml" | "yml" | "toml")
            && (stem.ends_with("-lock") || stem.ends_with(".lock")))
}

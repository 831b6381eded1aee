//! The evidence for and against a name being a claim that a tool exists. To extend it, add a row to `SIGNALS`.

use super::Verdict;
use super::mention::Form;
use super::qualifiers::Owner;
use super::setting::Setting;
use crate::surface::served::server_words;
use crate::surface::verbs::is_verb;
use crate::syntax::markdown::BlockKind;
use crate::text::names::{self, Difference, Style};
use crate::text::prose::Words;

/// From this total a name is a claim.
const SURE: i32 = 10;
/// From this total it may be one, and is reported with low confidence.
const POSSIBLE: i32 = 5;
/// Outweighs any evidence for.
const VETO: i32 = -100;

struct Signal {
    name: &'static str,
    weight: i32,
    fires: fn(&Setting) -> bool,
}

const fn signal(name: &'static str, weight: i32, fires: fn(&Setting) -> bool) -> Signal {
    Signal { name, weight, fires }
}

const SIGNALS: &[Signal] = &[
    signal("qualified with this server", 30, is_qualified),
    signal("follows this server's name", 8, |s| {
        !is_qualified(s) && matches!(s.claim.owner, Owner::Named(_) | Owner::Inferred(_))
    }),
    signal("listed as a tool", 10, |s| matches!(s.mention.form, Form::Listed | Form::Allowed | Form::Request)),
    signal("was served in the snapshot", 12, |s| s.served.gone.contains(&*s.mention.name) && s.mention.is_set_apart()),
    signal("called a tool", 10, is_called_a_tool),
    signal("leads an item under a tools heading", 8, leads_under_tools),
    signal("its siblings are served", 12, has_served_siblings),
    signal("a served name but for case or separators", 12, is_respelt),
    signal("near a served name", 8, |s| {
        differs_by(s, &[Difference::WordOrder, Difference::Typo, Difference::PrefixDropped, Difference::PrefixAdded])
    }),
    signal("the reader is told to use it", 6, is_told_to_use),
    signal("has the prefix of served tools", 5, has_family_prefix),
    signal("snake_case code where tools are spoken of", 5, is_base_claim),
    signal("its section names served tools", 2, |s| s.is_among_served),
    signal("shaped like the served names", 2, |s| fits_style(s) && has_verb(s)),
    signal("a parameter", VETO, |s| !is_qualified(s) && s.mention.form != Form::Listed && is_parameter(s)),
    signal("said to be gone or absent", VETO, is_said_absent),
    signal("a placeholder", VETO, is_placeholder),
    signal("a client's built-in tool", VETO, is_the_clients),
    signal("an enum value, output field or prompt", -20, |s| {
        s.mention.form != Form::Listed && s.served.vocabulary.has_other_term(&s.mention.name)
    }),
    signal("called something other than a tool", -12, is_called_otherwise),
    signal("said to be another server's", -12, is_another_servers),
    signal("an example of a tool to write", -20, is_hypothetical),
    signal("listed under a served tool", -8, |s| s.leads && s.is_under_served && !has_served_siblings(s)),
    signal("its siblings are not tools", -6, has_other_siblings),
    signal("the served spelling stands nearby", -6, |s| s.has_counterpart && is_respelt(s) && !is_called_a_tool(s)),
    signal("spelt like a function", -4, |s| is_respelt(s) && s.mention.style() == Style::Camel && !fits_style(s)),
    signal("unlike the served names", -6, is_unlike_tools),
    signal("not set apart as a name", -6, is_running_text),
];

/// With one of these, a claim is never sure.
const DOUBTS: &[Signal] = &[signal("said to be opt-in", 0, is_opt_in)];

const ESTABLISHED: (&str, i32) = ("claimed as a tool elsewhere", 10);

/// The signals that fired for one mention.
#[derive(Debug, Clone, Default)]
pub struct Weighing {
    fired: Vec<(&'static str, i32)>,
    is_doubted: bool,
}

impl Weighing {
    fn total(&self) -> i32 {
        self.fired.iter().map(|(_, weight)| weight).sum()
    }

    pub fn is_sure(&self) -> bool {
        self.total() >= SURE && !self.is_doubted
    }

    pub fn is_doubted(&self) -> bool {
        self.total() >= SURE && self.is_doubted
    }

    pub fn add_established(&mut self) {
        self.fired.push(ESTABLISHED);
    }

    pub fn doubt(&mut self, reason: &'static str) {
        self.fired.push((reason, 0));
        self.is_doubted = true;
    }

    pub fn verdict(&self, is_catalogue_complete: bool) -> Verdict {
        match self.total() {
            _ if self.is_sure() && is_catalogue_complete => Verdict::Unserved,
            POSSIBLE.. => Verdict::Doubtful,
            _ => Verdict::NoClaim,
        }
    }

    pub fn evidence(&self) -> Vec<String> {
        self.fired
            .iter()
            .map(|(name, weight)| if *weight == 0 { (*name).to_owned() } else { format!("{name} ({weight:+})") })
            .collect()
    }
}

pub fn weigh(setting: &Setting) -> Weighing {
    let mut weighing = Weighing::default();
    for signal in SIGNALS {
        // Most names have next to nothing for them, and need no case against.
        if signal.weight < 0 && weighing.total() + ESTABLISHED.1 < POSSIBLE {
            return weighing;
        }
        if (signal.fires)(setting) {
            weighing.fired.push((signal.name, signal.weight));
        }
    }
    DOUBTS.iter().filter(|doubt| (doubt.fires)(setting)).for_each(|doubt| weighing.doubt(doubt.name));
    weighing
}

const TOOL_WORDS: &[&str] =
    &["tool", "tools", "工具", "ツール", "도구", "herramienta", "herramientas", "outil", "outils", "ferramentas"];
const ARTICLES: &[&str] = &["the", "a", "an", "its", "our", "this", "either", "both", "only", "mcp", "new"];

fn is_qualified(s: &Setting) -> bool {
    s.mention.qualifier.is_some_and(|qualifier| qualifier.is_explicit || s.mention.form == Form::Allowed)
}

fn is_compound(s: &Setting) -> bool {
    names::split(&s.mention.name).len() > 1
}

fn differs_by(s: &Setting, kinds: &[Difference]) -> bool {
    const CODE_PREFIXES: &[&str] =
        &["test", "handle", "register", "mock", "do", "on", "enable", "disable", "allow", "max", "is", "use"];
    let Some((_, difference)) = s.claim.nearest else { return false };
    let is_wrapper = || {
        names::lower_words(&s.mention.name)
            .first()
            .is_some_and(|word| CODE_PREFIXES.contains(&word.as_str()) || is_verb(word))
    };
    kinds.contains(&difference)
        && match difference {
            Difference::PrefixAdded => !is_wrapper(),
            // `mind_map` is the object of `generate_mind_map`, not a shorter name for it.
            Difference::PrefixDropped => s
                .claim
                .nearest
                .is_some_and(|(name, _)| !names::lower_words(name).first().is_some_and(|word| is_verb(word))),
            _ => true,
        }
}

fn is_respelt(s: &Setting) -> bool {
    differs_by(s, &[Difference::CaseOrSeparators]) && is_compound(s)
}

/// A served name in another style, or without its prefix.
fn is_variant(s: &Setting) -> bool {
    is_respelt(s) || differs_by(s, &[Difference::PrefixDropped])
}

fn fits_style(s: &Setting) -> bool {
    is_compound(s) && s.served.vocabulary.uses_style(s.mention.style())
}

fn has_verb(s: &Setting) -> bool {
    let words = names::lower_words(&s.mention.name);
    // In another style, `cookieStore` is more likely a noun than a tool.
    let is_noun_first = fits_style(s) && words.iter().skip(1).take(1).chain(words.last()).any(|word| is_verb(word));
    is_noun_first || words.first().is_some_and(|word| is_verb(word))
}

fn has_family_prefix(s: &Setting) -> bool {
    fits_style(s)
        && names::lower_words(&s.mention.name).first().is_some_and(|word| s.served.vocabulary.has_prefix(word))
}

fn is_base_claim(s: &Setting) -> bool {
    s.mention.form == Form::Code
        && s.mention.style() == Style::Snake
        && s.mention.member.is_none()
        && (s.line.has(TOOL_WORDS) || s.heading.has(TOOL_WORDS))
}

fn is_called_a_tool(s: &Setting) -> bool {
    let named_after = s.after.skipping(&["mcp"]).starts_with(TOOL_WORDS)
        && s.is_followed_by_word
        // One name before "tools" is that of a group.
        && (s.is_enumerated || !s.after.skipping(&["mcp"]).starts_with(&["tools"]))
        && !s.after.skipping(TOOL_WORDS).starts_with(&[
            "group",
            "groups",
            "category",
            "categories",
            "set",
            "family",
            "prefix",
            "module",
            "annotation",
            "annotations",
            "hint",
            "hints",
            "option",
            "options",
            "setting",
            "settings",
        ]);
    let named_before = s
        .before
        .trimming(&["named", "called", "like", "such", "as", "are", "is", "name", "e", "g"])
        .ends_with(TOOL_WORDS)
        && !s.raw_before.trim_end_matches(['*', ' ']).ends_with(',')
        || s.before.ends_with(&["tools"]) && s.siblings.all > 0;
    let is_defined = s.after.starts_with(&["is a tool", "is the tool", "is an mcp tool"]);
    s.mention.member.is_none() && s.mention.form != Form::Fenced && (named_after || named_before || is_defined)
}

fn is_told_to_use(s: &Setting) -> bool {
    const VERBS: &[&str] = &[
        "use",
        "call",
        "calls",
        "calling",
        "invoke",
        "invoking",
        "run",
        "using",
        "try",
        "via",
        "start with",
        "prefer",
        "使用",
        "调用",
    ];
    let before = s.before.trimming(TOOL_WORDS).trimming(ARTICLES);
    s.mention.member.is_none() && s.mention.form != Form::Fenced && before.ends_with(VERBS)
}

fn leads_under_tools(s: &Setting) -> bool {
    let is_heading = s.block.is_some_and(|block| matches!(block.kind, BlockKind::Heading(_)));
    let is_first_column = s.block.is_some_and(|block| {
        !matches!(block.kind, BlockKind::Cell { column: 1.., .. } | BlockKind::Cell { is_header: true, .. })
    });
    let is_paragraph = s.block.is_some_and(|block| matches!(block.kind, BlockKind::Paragraph | BlockKind::Html));
    let titles_tools = |words: &Words| words.has(TOOL_WORDS) && words.iter().count() <= 6;
    let is_top = s.block.is_some_and(|block| block.parent.is_none());
    let under_heading = is_top && (titles_tools(&s.heading) || (is_heading && titles_tools(&s.outer_headings.head(3))));
    s.leads
        && !is_paragraph
        && (s.column.has(TOOL_WORDS) || (is_first_column && (under_heading || s.intro.tail(4).has(TOOL_WORDS))))
}

fn has_served_siblings(s: &Setting) -> bool {
    let siblings = s.siblings;
    let tools = siblings.served
        + if differs_by(s, &[Difference::CaseOrSeparators, Difference::PrefixDropped]) { siblings.near } else { 0 };
    // One neighbour vouches only for a name of its own kind.
    let least = if fits_style(s) || is_variant(s) { 1 } else { 2 };
    // An allow-list mixes the tools of every server with the client's own.
    let is_mixed_list = s.mention.form == Form::Allowed && s.mention.qualifier.is_none();
    (tools * 2 >= siblings.all && tools >= least || tools * 3 >= siblings.all && tools >= 3)
        && siblings.terms <= tools
        && !is_mixed_list
}

fn has_other_siblings(s: &Setting) -> bool {
    let siblings = s.siblings;
    s.mention.form != Form::Allowed && siblings.served + siblings.near == 0 && (siblings.all >= 3 || siblings.terms > 0)
}

fn is_parameter(s: &Setting) -> bool {
    const NOUNS: &[&str] = &[
        "argument",
        "arguments",
        "arg",
        "args",
        "parameter",
        "parameters",
        "param",
        "params",
        "field",
        "fields",
        "option",
        "options",
        "key",
        "keys",
        "property",
        "properties",
        "input",
        "inputs",
        "参数",
        "字段",
        "パラメータ",
        "引数",
    ];
    const LINKS: &[&str] = &[
        "is", "are", "as", "an", "a", "the", "optional", "required", "named", "called", "include", "includes", "like",
    ];
    const TYPES: &[&str] = &["string", "number", "integer", "boolean", "array", "object", "str", "int", "bool"];

    let is_typed = s.leads
        && s.raw_after.trim_start_matches(['*', ' ', ':']).starts_with('(')
        && s.after.skipping(&["optional", "required"]).starts_with(TYPES);
    let is_listed = s.leads
        && !has_served_siblings(s)
        && (s.intro.tail(3).has(NOUNS)
            || s.column.has(NOUNS)
            || (s.heading.ends_with(NOUNS) && !s.column.has(TOOL_WORDS)));
    s.is_shown_parameter
        || s.served.vocabulary.has_parameter(&s.mention.name)
        || s.raw_before.ends_with("--")
        || (s.before.trimming(LINKS).ends_with(NOUNS) && !is_called_a_tool(s))
        || (s.is_followed_by_word && s.after.skipping(LINKS).starts_with(NOUNS))
        || is_typed
        || is_listed
}

fn is_called_otherwise(s: &Setting) -> bool {
    const NOUNS: &[&str] = &[
        "setting",
        "settings",
        "variable",
        "variables",
        "flag",
        "flags",
        "scope",
        "scopes",
        "label",
        "labels",
        "metric",
        "metrics",
        "table",
        "tables",
        "column",
        "columns",
        "event",
        "events",
        "status",
        "value",
        "values",
        "mode",
        "modes",
        "prompt",
        "prompts",
        "resource",
        "resources",
        "skill",
        "skills",
        "agent",
        "agents",
        "subagent",
        "package",
        "packages",
        "module",
        "function",
        "functions",
        "method",
        "methods",
        "class",
        "file",
        "files",
        "directory",
        "folder",
        "hook",
        "hooks",
        "toolset",
        "toolsets",
        "category",
        "categories",
        "group",
        "groups",
        "handler",
        "helper",
        "type",
        "types",
        "branch",
        "library",
        "cli",
        "subcommand",
        "endpoint",
        "header",
        "error",
        "errors",
        "action",
        "actions",
        "operation",
        "operations",
        "permission",
        "permissions",
        "server",
        "plugin",
        "script",
        "config",
        "configuration",
        "environment",
        "env",
        "block",
        "feature",
        "graphql",
        "mutation",
        "api",
        "annotation",
        "annotations",
    ];
    const SETTERS: &[&str] =
        &["set", "raise", "increase", "lower", "returns", "return", "returned", "export", "import"];

    let is_listed = s.leads
        && !has_served_siblings(s)
        && [&s.column, &s.intro.tail(2), &s.heading.tail(2)]
            .iter()
            .any(|title| title.has(NOUNS) && !title.has(TOOL_WORDS));
    let is_assigned = s.raw_after.trim_start().starts_with('=') && !s.raw_after.trim_start().starts_with("=>");
    let is_named = (s.is_followed_by_word && !s.leads && s.after.starts_with(NOUNS))
        || s.before.ends_with(NOUNS) && !s.raw_before.trim_end().ends_with([':', '*', '-', '→', '(', ','])
        || s.before.ends_with(SETTERS);
    !is_called_a_tool(s) && (is_named || is_listed || is_assigned || s.mention.member.is_some())
}

fn is_said_absent(s: &Setting) -> bool {
    const BEFORE: &[&str] = &[
        "no",
        "not",
        "never",
        "without",
        "instead of",
        "formerly",
        "previously",
        "renamed",
        "renamed from",
        "replaces",
        "replace",
        "replacing",
        "removed",
        "deprecated",
        "old",
        "legacy",
        "former",
        "was",
        "not have",
        "not provide",
        "not expose",
        "no longer",
        "supersedes",
        "migrate from",
        "migrating from",
        "dropped",
        "no such",
        "not use",
        "never use",
        "dont use",
    ];
    const AFTER: &[&str] = &[
        "removed",
        "renamed",
        "replaced",
        "deprecated",
        "no longer",
        "not exist",
        "doesnt exist",
        "dont exist",
        "not available",
        "not supported",
        "not implemented",
        "not yet",
        "superseded",
        "merged into",
        "retired",
        "gone",
        "unavailable",
        "now",
        "planned",
        "coming soon",
        "已移除",
        "已废弃",
        "已删除",
        "廃止",
    ];
    const LINKS: &[&str] = &[
        "tool", "tools", "is", "are", "was", "were", "has", "have", "been", "does", "do", "will", "be", "since", "mcp",
    ];
    const SECTIONS: &[&str] = &[
        "removed",
        "deprecated",
        "changelog",
        "roadmap",
        "planned",
        "future",
        "upcoming",
        "todo",
        "old",
        "legacy",
        "before",
        "previous",
        "not supported",
        "unsupported",
        "not implemented",
        "release notes",
        "version history",
        "renamed",
    ];
    let is_successor =
        s.before.trimming(ARTICLES).ends_with(&["replaced by", "renamed to", "replaced with", "now", "use"])
            || s.column.has(&["new", "after", "replacement"]);
    let is_in_section = [&s.heading, &s.intro.tail(6), &s.column].iter().any(|title| title.has(SECTIONS))
        || s.outer_headings.has(&SECTIONS[..6]);
    // "`a` → `b`" in a list of renames.
    let is_renamed = s.raw_after.trim_start().starts_with('→') && s.leads && s.has_counterpart;
    s.is_struck
        || s.before.trimming(TOOL_WORDS).trimming(ARTICLES).ends_with(BEFORE)
        || s.after.skipping(LINKS).starts_with(AFTER)
        || is_renamed
        || (is_in_section && !is_successor && !has_served_siblings(s))
}

pub fn is_placeholder_name(name: &str) -> bool {
    const WORDS: &[&str] = &["my", "your", "foo", "bar", "some", "example", "xxx", "xyz", "another", "sample", "dummy"];
    const GENERIC: &[&str] = &[
        "tool", "tools", "name", "server", "mcp", "new", "snake", "kebab", "camel", "case", "verb", "noun", "action",
        "resource", "service", "a", "b", "x", "y",
    ];
    let words = names::lower_words(name);
    words.first().is_some_and(|word| WORDS.contains(&word.as_str()))
        || words.last().is_some_and(|word| WORDS[2..].contains(&word.as_str()) && word != "bar" && word != "example")
        || words.iter().all(|word| GENERIC.contains(&word.trim_end_matches(char::is_numeric)))
}

fn is_placeholder(s: &Setting) -> bool {
    s.mention.form != Form::Listed && is_placeholder_name(&s.mention.name)
}

fn is_hypothetical(s: &Setting) -> bool {
    const AUTHORING: &[&str] = &[
        "new tool",
        "new tools",
        "adding a tool",
        "adding tools",
        "add a tool",
        "custom tool",
        "custom tools",
        "your own",
        "your tool",
        "naming",
        "creating tools",
        "create a tool",
        "writing tools",
        "bad",
        "wrong",
    ];
    let is_announcement = |words: &Words| words.starts_with(&["new tools"]);
    let is_in_guide = s.file_shows_definitions && !s.is_among_served && !s.leads && !has_family_prefix(s);
    s.claim.nearest.is_none_or(|(_, difference)| difference == Difference::SomeWords)
        && !has_served_siblings(s)
        && (is_in_guide
            || [&s.before, &s.heading, &s.intro].iter().any(|words| words.has(AUTHORING) && !is_announcement(words)))
}

/// "the GitHub MCP server's `x`", where no given server is called that.
fn is_another_servers(s: &Setting) -> bool {
    const NOT_NAMES: &[&str] = &[
        "the",
        "this",
        "an",
        "a",
        "our",
        "your",
        "via",
        "with",
        "using",
        "use",
        "available",
        "of",
        "and",
        "in",
        "all",
        "these",
        "following",
        "_",
        "to",
        "for",
        "from",
        "as",
        "on",
    ];
    let is_ours = |word: &str| {
        s.server_names
            .iter()
            .any(|name| server_words(name).iter().any(|own| word.contains(own.as_str()) || own.contains(word)))
    };
    let names_other = |words: &Words| {
        let list: Vec<&str> = words.iter().collect();
        let mut owners = list
            .windows(2)
            .filter(|pair| pair[1] == "mcp" || (pair[1] == "servers" && pair[0] != "mcp"))
            .map(|pair| pair[0]);
        owners.any(|word| !NOT_NAMES.contains(&word) && !is_verb(word))
            && !list.iter().any(|word| word.len() > 2 && is_ours(word))
    };
    !s.server_names.is_empty()
        && s.claim.owner == Owner::Unqualified
        && s.siblings.served == 0
        && !s.is_among_served
        && [&s.line, &s.intro, &s.heading].into_iter().any(names_other)
}

fn is_the_clients(s: &Setting) -> bool {
    let is_odd_in_list = s.mention.form == Form::Allowed && !fits_style(s) && !is_respelt(s);
    let is_known = s.mention.form != Form::Listed && !has_served_siblings(s) && is_built_in(&s.mention.name);
    s.mention.qualifier.is_none() && (is_odd_in_list || is_known)
}

/// The tools of coding agents themselves, which docs name beside those of servers.
pub fn is_built_in(name: &str) -> bool {
    const NAMES: &[&str] = &[
        "apply_patch",
        "update_plan",
        "view_image",
        "exec_command",
        "write_stdin",
        "spawn_agent",
        "request_user_input",
        "read_file",
        "write_file",
        "edit_file",
        "read_many_files",
        "list_directory",
        "list_dir",
        "list_files",
        "run_shell_command",
        "run_terminal_cmd",
        "run_in_terminal",
        "search_file_content",
        "codebase_search",
        "grep_search",
        "file_search",
        "semantic_search",
        "search_files",
        "search_replace",
        "str_replace",
        "str_replace_editor",
        "str_replace_based_edit_tool",
        "replace_in_file",
        "write_to_file",
        "replace_string_in_file",
        "insert_edit_into_file",
        "create_file",
        "delete_file",
        "execute_command",
        "apply_diff",
        "web_search",
        "web_fetch",
        "fetch_webpage",
        "google_web_search",
        "save_memory",
        "todo_write",
        "write_todos",
        "manage_todo_list",
        "ask_user",
        "ask_followup_question",
        "attempt_completion",
        "use_mcp_tool",
        "access_mcp_resource",
        "new_task",
        "switch_mode",
        "tool_search",
        "code_execution",
        "code_interpreter",
        "get_errors",
        "editFiles",
        "runCommands",
        "runTasks",
        "runTests",
        "githubRepo",
        "findTestFiles",
        "testFailure",
        "terminalLastCommand",
        "terminalSelection",
        "openSimpleBrowser",
        "searchResults",
        "vscodeAPI",
        "runNotebooks",
        "runSubagent",
        "WebFetch",
        "WebSearch",
        "TodoWrite",
        "AskUserQuestion",
        "MultiEdit",
        "NotebookEdit",
        "ToolSearch",
    ];
    NAMES.contains(&name)
}

fn is_unlike_tools(s: &Setting) -> bool {
    let vocabulary = &s.served.vocabulary;
    let is_respelt = is_variant(s);
    match s.mention.style() {
        _ if s.mention.form == Form::Listed => false,
        _ if ["-cli", "-mcp", "-server", "-sdk"].iter().any(|end| s.mention.name.ends_with(end)) => !has_verb(s),
        Style::Constant => true,
        Style::Word => !(vocabulary.uses_style(Style::Word) && has_served_siblings(s)),
        Style::Snake => false,
        // `pip-audit` and `react-router` are tools too, in another sense.
        Style::Kebab | Style::Camel if fits_style(s) => {
            !(is_respelt || has_verb(s) || has_family_prefix(s) || has_served_siblings(s))
        }
        // `createApp` is a function, unless it is plainly said to be a tool.
        Style::Kebab | Style::Camel => {
            !(is_respelt || (has_verb(s) && (is_called_a_tool(s) || has_served_siblings(s))))
        }
        _ => !fits_style(s) && !(is_respelt && s.mention.form == Form::Code),
    }
}

fn is_running_text(s: &Setting) -> bool {
    match s.mention.form {
        Form::Prose => s.mention.style() != Style::Snake,
        Form::Fenced => s.mention.qualifier.is_none() && !(has_served_siblings(s) && fits_style(s)),
        Form::Strong | Form::Label => !fits_style(s) && s.mention.style() != Style::Snake && !has_served_siblings(s),
        _ => false,
    }
}

fn is_opt_in(s: &Setting) -> bool {
    const CUES: &[&str] = &[
        "opt in",
        "off by default",
        "disabled by default",
        "not enabled by default",
        "only available",
        "available only",
        "requires client",
        "client capability",
        "if enabled",
        "when enabled",
        "must be enabled",
        "to enable",
        "enable it",
        "enabled with",
        "enabled via",
        "enabled by setting",
        "feature flag",
        "behind",
        "if available",
        "when available",
        "only registered",
        "experimental",
        "beta",
        "optional tools",
        "additional tools",
        "需要启用",
        "默认关闭",
    ];
    let is_marked = s.leads
        && s.raw_after.trim_start_matches(['*', ' ']).starts_with('(')
        && s.after.head(4).has(&["only", "requires", "optional"]);
    // If the tools beside it are served, the switch is evidently on.
    let is_in_section =
        s.siblings.served == 0 && (s.heading.has(CUES) || s.intro.has(CUES) || s.heading.has(&["optional"]));
    let is_conditional = s.line.has(&["only when", "only if", "only with"])
        && s.line.has(&["available", "enabled", "registered", "exposed", "listed", "appears"]);
    // "With `--allow-write`: …" and "enabled by `FEATURE=on`".
    let follows_switch = s.raw_before.contains("with `--") || s.raw_before.contains("=true`");
    s.line.has(CUES) || is_conditional || follows_switch || is_marked || is_in_section
}

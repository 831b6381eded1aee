//! What a sentence says about a path or a command in it: that it should be there, or not.

use crate::surface::SurfaceFile;
use crate::syntax::markdown::{Block, BlockKind};
use crate::text::Span;
use crate::text::prose::{self, Words};

const TO_CREATE: &[&str] = &[
    "create", "creates", "creating", "created", "generate", "generates", "generating", "generated", "write", "writes",
    "writing", "written", "save", "saves", "saved", "produce", "produces", "produced", "emit", "emits", "emitted",
    "scaffold", "copies", "copied", "rename", "move", "stores", "stored", "persist", "persists", "persisted",
    "download", "downloads", "downloaded", "installs", "installed", "initialize", "logged", "cached", "创建", "新建",
    "生成", "作成", "输出", "保存",
];
/// These are nouns and adjectives too, so they count only at the start of the sentence or next to the path.
const TO_CREATE_NEXT: &[&str] = &["new", "store", "output", "outputs", "copy"];
const MODEL: &[&str] =
    &["style of", "based on", "following", "pattern in", "pattern of", "see", "as in", "from", "using"];
const TOUCHING: &[&str] = &["edit", "modify", "change", "touch", "delete", "remove", "bypass"];
const TO_ADD: &[&str] = &["add", "adds", "adding", "put", "place", "make", "name it", "named", "called", "as"];
const NOT_THERE: &[&str] = &[
    "no", "not", "never", "dont", "doesnt", "isnt", "without", "instead of", "rather than", "avoid", "formerly",
    "previously", "used to", "removed", "deleted", "renamed", "moved", "replaced", "replaces", "old", "former", "was",
    "were", "no longer", "wrong", "bad", "不要", "已删除", "禁止",
];
const SAID_AFTER: &[&str] = &[
    "removed", "deleted", "renamed", "no longer", "not exist", "doesnt exist", "gone", "generated", "created",
    "gitignored", "ignored", "untracked", "not committed", "not tracked", "not checked in", "local only", "not yet",
    "planned", "todo", "optional", "if present", "if it exists", "if exists", "exists", "if available", "if any",
    "when present", "if needed", "new", "to be", "runtime", "produced", "written", "was", "is missing", "is absent",
    "would",
];
const CONDITIONAL: &[&str] = &[
    "if", "unless", "whether", "optional", "optionally", "check for", "look for", "looks for", "may", "might", "could",
    "would", "如果",
];
const EXAMPLE: &[&str] = &["e g", "eg", "example", "examples", "for instance", "such as", "like", "say", "例如", "例"];
const ELSEWHERE: &[&str] = &[
    "upstream", "sibling repo", "separate repo", "separate repository", "other repo", "another repo", "that repo",
    "that repository", "their", "your project", "your app", "your repo", "users project", "users repo", "target repo",
    "target project", "consumer", "consumers", "downstream", "at runtime", "gitignored", "git ignored",
    "on the server", "in the container", "home directory", "per project",
];
const NOT_NOW: &[&str] = &[
    "planned", "future", "roadmap", "todo", "proposed", "removed", "legacy", "deprecated", "history", "changelog",
    "output", "outputs", "generated", "to create", "recent changes",
];

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Stance {
    /// The text takes it to be there.
    Asserted,
    Example,
    /// It is to be made, is gone, is optional, or belongs to another project.
    Excused,
}

/// What the text speaks of. A path may be there to be written to; a script or a link is there to be used.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Topic {
    Path,
    ScriptOrLink,
}

pub fn stance(file: &SurfaceFile, block: &Block, span: Span, topic: Topic) -> Stance {
    let document = file.document();
    let text_of = |id: Option<usize>| id.map_or("", |id| document.blocks[id].span.slice(file.text));
    let intro = Words::outside_code(prose::closing(text_of(block.intro)));
    let heading = Words::outside_code(prose::opening(text_of(block.heading)));
    let is_fence = matches!(block.kind, BlockKind::Fence { .. });
    let (before, after) = if is_fence {
        let line = prose::line_around(file.text, span);
        let previous = file.text[block.span.start().min(line.start())..line.start()]
            .lines()
            .next_back()
            .filter(|previous| previous.trim_start().starts_with('#'));
        (
            prose::opening(previous.unwrap_or_default()),
            line.slice(file.text).split_once(" #").map_or("", |(_, comment)| comment),
        )
    } else {
        prose::sentence_around(file.text, block.span, span)
    };
    // In "If you change rates, update `x`" the condition is not about `x`.
    let clause = Words::outside_code(
        before
            .rsplit_once(", ")
            .filter(|(_, rest)| {
                rest.starts_with(char::is_alphabetic) && !rest.starts_with("or ") && !rest.starts_with("and ")
            })
            .map_or(before, |(_, rest)| rest),
    );
    let (before, after) = (Words::outside_code(before), Words::outside_code(after));
    let column =
        Words::new(prose::opening(text_of(block.series.filter(|_| matches!(block.kind, BlockKind::Cell { .. })))));

    let near = before.trimming(&["a", "an", "the", "file", "it", "_", "and", "or"]);
    let is_introduced = before.iter().all(|word| word == "_");
    // "Do not edit `x`" takes `x` to be there.
    let is_denied = near.tail(if topic == Topic::Path { 5 } else { 2 }).has(NOT_THERE) && !near.ends_with(TOUCHING);
    let is_to_be_made = || {
        let is_a_model = near.tail(4).has(MODEL);
        let is_made = near.has(TO_CREATE)
            || near.trimming(&["in", "to", "at", "under"]).ends_with(TO_CREATE_NEXT)
            || near.starts_with(TO_CREATE_NEXT);
        (is_made && !is_a_model)
            || column.has(TO_CREATE)
            || (is_introduced && (intro.has(TO_CREATE) || intro.has(TO_CREATE_NEXT)))
    };
    let is_optional = || clause.has(CONDITIONAL) || (is_introduced && intro.has(CONDITIONAL));
    // A comment on a command says what the command does, and nothing of whether it exists.
    let is_excused = !is_fence
        && (is_denied
            || near.ends_with(TO_ADD)
            || after.head(5).has(SAID_AFTER)
            || column.has(NOT_THERE)
            || (is_introduced && intro.tail(4).has(NOT_THERE))
            || (topic == Topic::Path && (is_to_be_made() || is_optional())));
    if is_excused
        || heading.has(NOT_NOW)
        || [&before, &after, &intro, &heading].iter().any(|words| words.has(ELSEWHERE))
    {
        Stance::Excused
    } else if before.has(EXAMPLE) || intro.tail(5).has(EXAMPLE) || heading.has(&EXAMPLE[2..4]) || column.has(EXAMPLE) {
        Stance::Example
    } else {
        Stance::Asserted
    }
}

/// Whether a path or a name stands for any of its kind.
pub fn is_placeholder(text: &str) -> bool {
    const WORDS: &[&str] = &[
        "foo", "bar", "baz", "my", "your", "xx", "xxx", "xyz", "some", "yyyy", "nnn", "nnnn", "x", "name", "filename",
        "whatever", "something", "example",
    ];
    const KINDS: &[&str] = &["tool", "feature", "module", "file", "component", "command", "handler", "rule", "service"];
    let words = crate::text::names::split(text);
    let is_among = |word: &str, known: &[&str]| known.iter().any(|known| known.eq_ignore_ascii_case(word));
    text.contains(['<', '>', '{', '}', '[', ']', '*', '$', '…', '%', '|'])
        || text.contains("...")
        || text.contains("path/to")
        || words.windows(2).any(|pair| is_among(pair[0], &["new"]) && is_among(pair[1], KINDS))
        || words.iter().any(|word| is_among(word, WORDS))
}

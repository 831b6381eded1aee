//! The versions of runtimes and dependencies.

mod lookup;
mod written;

use crate::drift::answer::Answer;
use crate::drift::case::{self, Case};
use crate::drift::judge::{cap, veto, weight};
use crate::drift::mention::{Mention, kept};
use crate::drift::pipeline::{Kind, Page, Signals, Weighed};
use crate::drift::questions::{Asker, Topic};
use crate::drift::values::{self, stack};
use crate::drift::{audience, framing};
use crate::surface::kind::FileKind;
use crate::surface::stack::range::{Fit, dotted};
use crate::surface::stack::{everyday, requirements_of};
use crate::surface::{Place, SurfaceFile};
use crate::syntax::markdown::{Block, BlockId, BlockKind};
use crate::text::Span;
use crate::text::occurrences::occurrences;
use crate::text::paths::{parent, stem};
use crate::text::prose::{self, Words};
pub use lookup::{Clues, Ground};
pub use written::{Setting, Version};

/// What heads or introduces a list of what a project is built with, or needs.
const STACK_WORDS: &[&str] = &[
    "stack", "technology", "technologies", "tech", "prerequisites", "prerequisite", "prereqs", "requirements",
    "dependencies", "built with", "libraries", "frameworks", "tooling", "toolchain", "versions", "frontend", "backend",
    "技术栈", "技術スタック", "环境要求", "前提条件", "必要条件", "依赖",
];
const USING: &[&str] = &[
    "requires", "require", "required", "needs", "need", "uses", "use", "using", "built with", "built on", "based on",
    "written in", "is on", "runs on", "targets", "powered by", "install", "installed", "have", "需要",
];
/// Before a version, these tell of a time or of what a version has, and not of the one in use.
const SINCE: &[&str] = &[
    "since", "from", "before", "after", "until", "as of", "prior to", "than", "in", "below", "under", "for", "to",
    "on", "pre", "up to", "through", "via", "unlike", "vs", "against",
];

pub struct StatedVersion;

impl Version {
    /// "Rust 2021" is an edition.
    fn looked_up_as<'n>(&self, name: &'n str) -> &'n str {
        if everyday::runtime(name) == Some("rust") && self.parts[0] > 2000 { everyday::EDITION } else { name }
    }
}

pub fn is_under_stack_title(file: &SurfaceFile, block: &Block) -> bool {
    let (document, text) = (file.document(), file.text);
    let words = |id: BlockId| Words::outside_code(prose::closing(document.blocks[id].span.slice(text))).tail(12);
    let outer = block
        .heading
        .and_then(|heading| document.blocks[heading].heading)
        .filter(|_| block.kind != BlockKind::Paragraph);
    [block.heading, block.intro, block.parent, document.header_of(block)]
        .into_iter()
        .flatten()
        .any(|id| words(id).has(STACK_WORDS))
        || outer.is_some_and(|id| words(id).has(&["stack", "technologies", "dependencies"]))
}

impl<K: Kind> Case<'_, '_, K> {
    pub fn is_in_stack(&self) -> bool {
        let label = Words::new(self.text.raw_block.split_once([':', '：']).map_or("", |(label, _)| label));
        label.head(4).has(STACK_WORDS)
            || self.text.block.is_some_and(|block| is_under_stack_title(self.page.file, block))
    }

    /// An agent takes all that the file says to be about this project.
    pub fn is_in_own_guide(&self) -> bool {
        self.page.file.kind.is_instructions() && self.page.standpoint.is_of_repository
    }
}

impl Kind for StatedVersion {
    const NAME: &'static str = "version";
    const ASKS_FOR: &'static [&'static str] = &["AXC-F020"];
    const IS_IN_SLIM: bool = false;
    const IS_OF_VALUES: bool = true;
    type Detail<'a> = Version;
    type Clues<'a> = Clues;

    const SIGNALS: Signals<Self> = &[
        (values::OF_ANOTHER_TIME, |c| c.is_of_another_time() || tells_of_a_version(c)),
        (case::DENIED, |c| c.is_denied() || c.is_said_gone()),
        (case::ELSEWHERE, |c| c.is_elsewhere() || framing::is_in_comparison(&c.text)),
        (veto("no-version", "a number that need not be a version"), |c| {
            let (stated, is_word) = (&c.mention.detail, c.mention.name.starts_with(char::is_lowercase));
            let counts = c.text.is_followed_by_word
                && c.text
                    .after
                    .iter()
                    .next()
                    .is_some_and(|next| next.ends_with('s') && next.len() > 3 && !c.text.is_listed());
            stated.parts[0].abs_diff(c.clues.parts[0]) > 20 || (stated.is_bare && (is_word || counts))
        }),
        (veto("has-both", "its sentence has the true version too"), |c| {
            let own = dotted(&c.clues.parts[..c.mention.detail.parts.len().min(c.clues.parts.len())]);
            let has = |text: &str| {
                text.split(|c: char| !c.is_ascii_digit() && c != '.').any(|number| number.trim_end_matches('.') == own)
            };
            c.text
                .raw_after
                .split(['(', ';', '\n'])
                .next()
                .is_some_and(|rest| has(&rest[..rest.floor_char_boundary(14)]))
        }),
        (veto("tested", "CI runs with that version"), |c| c.clues.ground == Ground::Pinned && is_in_ci(c)),
        (values::WAS_TRUE, |c| c.is_outlived),
        (weight(5, "differs", "the project has another version"), |_| true),
        (weight(5, "stack", "it stands in a list of what the project is built with or needs"), |c| {
            (c.is_in_stack() || c.mention.detail.setting == Setting::Badge) && is_about_itself(c)
        }),
        (weight(5, "own-guide", "the project's instructions give it as the one in use"), |c| {
            c.is_in_own_guide()
                && (is_said_in_use(c)
                    || c.text.is_listed()
                    || c.text.heading.has(&["overview"])
                    || c.text.before.has(&["is a", "is an"]))
        }),
        (weight(5, "needed", "the reader is told that this one will do"), |c| {
            c.is_in_manual()
                && c.clues.is_runtime
                && c.clues.ground == Ground::Refused
                && (c.mention.detail.is_minimum || is_said_in_use(c))
        }),
        (values::AMONG_TRUE, |c| c.is_among_true()),
        (cap("service", "it may be the version of a service, whose client the package is"), |c| {
            !c.is_outlived && everyday::is_a_service(&c.mention.name)
        }),
        (cap("admitted", "the project allows that version too"), |c| {
            !c.is_outlived && c.clues.ground == Ground::Pinned && !(c.is_in_own_guide() && c.is_in_stack())
        }),
        (cap("floor", "a minimum that the version in use meets"), |c| {
            let stated = &c.mention.detail;
            stated.is_minimum
                && !c.clues.is_runtime
                && stated.parts[0] == c.clues.parts[0]
                && stated.parts < c.clues.parts
        }),
        (cap("example", "given as an example"), |c| c.is_naming_example()),
    ];

    fn statements(page: Page) -> Vec<Mention<Version>> {
        let all = if page.speaks_of_repository() { kept(page.file, written::mentions) } else { Default::default() };
        let Some(stack) = all.first().and_then(|_| page.project.stack()) else { return Vec::new() };
        let named = |mention: &Mention<Version>| {
            let names = &mention.detail.names;
            let at = names.iter().position(|(name, _)| stack.has(mention.detail.looked_up_as(name)))?;
            // In "Vue Router 4", the last word alone is not the name.
            let first_word = at.checked_sub(1).and_then(|longer| names[longer].0.split(' ').next());
            let is_cut = mention.detail.setting == Setting::Text
                && first_word.is_some_and(|word| stack.has(word) && word.starts_with(char::is_uppercase));
            let (name, span) = &names[at];
            let outer = if mention.detail.setting == Setting::Text {
                Span::new(span.start(), mention.span.end())
            } else {
                mention.span
            };
            (!is_cut).then(|| Mention { name: name.clone(), outer, ..mention.clone() })
        };
        all.iter().filter_map(named).collect()
    }

    fn compare(page: Page, mention: &Mention<Version>) -> Answer<Clues> {
        lookup::compare(page, mention)
    }

    fn ask(page: Page, one: &Weighed<Self>, asker: &mut Asker) {
        if let Answer::Differs(_, truth) = one.answer {
            asker.about(Topic::Earlier, page.project.files[truth.file].path);
        }
    }

    fn was_true(Page { project, .. }: Page, mention: &Mention<Version>, truth: Place) -> bool {
        let (stated, path) = (&mention.detail, project.files[truth.file].path);
        let key = stack::key_of(stated.looked_up_as(&mention.name));
        let earlier = project.text_when_written(mention.place(), path).map(|text| requirements_of(path, text));
        earlier
            .iter()
            .flatten()
            .any(|one| one.range.fit(&stated.parts) == Some(Fit::Named) && stack::keys_of(one).contains(&key))
    }
}

fn is_said_in_use(case: &Case<StatedVersion>) -> bool {
    case.text.clause().tail(5).has(USING) || case.text.after.head(5).has(&["required", "installed", "is needed"])
}

/// A library's manual also lists what its readers' projects may be built with.
fn is_about_itself(case: &Case<StatedVersion>) -> bool {
    let path = case.page.file.path;
    let is_front_page = stem(path).to_ascii_lowercase().starts_with("readme") || parent(path).is_empty();
    case.clues.is_runtime
        || case.page.standpoint.site.is_none()
        || is_front_page
        || audience::is_contributors_page(path)
}

fn tells_of_a_version(case: &Case<StatedVersion>) -> bool {
    const AFTER: &[&str] = &[
        "or earlier", "or lower", "or older", "or below", "and earlier", "and below", "and older", "introduced",
        "added", "adds", "removed", "dropped", "changed", "support", "compatibility", "compatible", "compat",
        "migration", "upgrade", "style", "syntax", "has", "does", "doesnt", "users", "only", "reached", "eol",
        "requires", "ships",
    ];
    const CLAUSE: &[&str] = &[
        "upgrade", "upgrading", "migrate", "migrating", "migration", "compatible", "compatibility", "bump", "drop",
        "dropped", "older",
    ];
    let (before, after) = (case.text.before.trimming(&["the", "a", "_"]), case.text.after.skipping(&["x", "_", "is"]));
    (before.ends_with(SINCE) && !before.ends_with(USING) && !case.text.raw_before.trim_end().ends_with([':', '*']))
        || (after.starts_with(AFTER)
            && !case.text.raw_after.trim_start_matches(['*', '+', ' ']).starts_with([':', '-', '(', '—', ',']))
        || case.text.clause().has(CLAUSE)
        || case.text.raw_before.trim_end().ends_with(['→', '<'])
}

fn is_in_ci(case: &Case<StatedVersion>) -> bool {
    let version = dotted(&case.mention.detail.parts);
    let runtime = everyday::runtime(&case.mention.name).unwrap_or_default();
    let workflows = case.page.project.files.iter().filter(|file| file.kind == FileKind::CiConfig);
    workflows
        .flat_map(|file| file.text.lines())
        .any(|line| line.contains(runtime) && occurrences(line, &version).next().is_some())
}

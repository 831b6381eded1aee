//! Skills, subagents and commands that a file hands over to.

use super::retired::entry;
use crate::drift::answer::Answer;
use crate::drift::case::{self, Case};
use crate::drift::cues;
use crate::drift::history::{Archive, Past};
use crate::drift::judge::{cap, veto, weight};
use crate::drift::mention::{Form, Mention};
use crate::drift::pipeline::{Declarer, Kind, Offer, Page, Signals, Weighed};
use crate::drift::questions::{Asker, Topic};
use crate::surface::SurfaceFile;
use crate::surface::entries::EntryKind;
use crate::surface::kind::{FileKind, is_sample, is_test};
use crate::syntax::markdown::{BlockKind, InlineKind};
use crate::text::names::Difference;
use crate::text::paths::{file_name, parent};

const NOUNS: &[&str] = &["skill", "subagent", "sub agent", "agent"];
const BUILT_IN: &[&str] =
    &["general-purpose", "statusline-setup", "claude-code-guide", "explore", "plan", "build", "general"];

pub struct Skill;

pub struct HandOver {
    plugin: Option<String>,
    /// As `/name`.
    is_invoked: bool,
}

impl Kind for Skill {
    const NAME: &'static str = "skill";
    const ASKS_FOR: &'static [&'static str] = &["AXC-F005"];
    const DECLARED_BY: Option<Declarer> = Some(Declarer::Entry);
    type Detail<'a> = HandOver;
    /// How the nearest name differs.
    type Clues<'a> = Option<Difference>;

    const SIGNALS: Signals<Self> = &[
        (veto("not-called-so", "nothing says that it is a skill"), |c| {
            let is_shown_as_one = c.mention.detail.is_invoked || is_among_own(c);
            c.mention.form != Form::Listed
                && c.mention.detail.plugin.is_none()
                && !is_called_a_skill(c)
                && !(is_shown_as_one && (c.was_there() || c.nearest.is_some() || is_among_own(c)))
                && !(c.is_outlived && c.page.project.tree.named(&c.mention.name).next().is_none())
        }),
        (case::PLACEHOLDER, |c| c.is_placeholder()),
        (case::SAID_GONE, |c| c.is_said_gone()),
        (case::DENIED, |c| c.is_plainly_denied()),
        (case::TO_CREATE, |c| cues::TO_CREATE.is_beside(&c.text)),
        (case::OPTIONAL, |c| c.text.before.has(&["if", "available", "installed", "external"])),
        (weight(5, "called-a-skill", "called a skill or a subagent"), |_| true),
        (case::OUTLIVED, |c| c.is_outlived),
        (case::ONCE_THERE, |c| c.was_there_earlier()),
        (weight(5, "own-siblings", "it leads an entry in a list of this collection's"), is_among_own),
        (weight(5, "near-own", "near a name of this collection"), |c| {
            c.clues.is_some_and(|difference| difference <= Difference::PrefixDropped)
        }),
        (weight(5, "own-plugin", "qualified with a plugin of this collection"), |c| c.mention.detail.plugin.is_some()),
        (weight(5, "declared", "the frontmatter of one of the project's own files declares it"), |c| {
            c.mention.form == Form::Listed && c.page.file.path.contains(".claude/")
        }),
        (cap("moved-out", "it was named after it went, so it may be installed from elsewhere"), |c| {
            c.was_there_earlier() && c.mention.detail.plugin.is_none() && c.mention.form != Form::Listed
        }),
        (cap("tag", "in a manual, it may be the tag of an image or a package"), |c| {
            let is_bare = !c.mention.detail.is_invoked && c.nearest.is_none() && !is_called_a_skill(c);
            c.is_unproved() && c.mention.detail.plugin.is_some() && is_bare
        }),
        (case::EXAMPLE, |c| c.is_made_up_example()),
        (case::PROPOSED, |c| c.is_only_proposed()),
        (case::RECORD, |c| c.is_in_record()),
    ];

    fn statements(Page { project, file, standpoint }: Page) -> Vec<Mention<HandOver>> {
        let collection = project.collection();
        if !(file.kind.guides_agents() || standpoint.is_manual) || collection.names.is_empty() {
            return Vec::new();
        }
        let mut found = declared(file);
        // Most files have no such words, and need no parsing.
        let bytes = file.text.as_bytes();
        let is_by_a_word = |at: usize| {
            bytes[..at].ends_with(b"kill ")
                || (bytes.get(at + 1) == Some(&b'/') && is_invocation(&file.text[at + 2..]))
                || [" skill", " sub", " agent"].iter().any(|word| bytes[at + 1..].starts_with(word.as_bytes()))
        };
        // These list the collection, and are parsed in any case.
        let is_overview = standpoint.is_manual || file.kind.is_instructions();
        if !is_overview && collection.plugins.is_empty() && !memchr::memchr2_iter(b'`', b'*', bytes).any(is_by_a_word) {
            return found;
        }
        let blocks = file.document().blocks.iter().enumerate();
        for (id, block) in blocks.filter(|(_, block)| !matches!(block.kind, BlockKind::Fence { .. })) {
            for inline in file.document().inlines_of(block) {
                let form = match inline.kind {
                    InlineKind::Code => Form::Code,
                    InlineKind::Strong => Form::Strong,
                    _ => continue,
                };
                let mention = parse(file, inline.span.slice(file.text), form).map(|one| one.within(id, inline.outer));
                found.extend(mention);
            }
        }
        let has_all = is_overview && found.iter().any(|one| collection.names.contains(&*one.name));
        let is_marked =
            |one: &Mention<HandOver>| one.detail.plugin.is_some() || one.detail.is_invoked || one.form == Form::Listed;
        found.retain(|one| has_all || is_marked(one) || is_by_a_noun(file, one));
        found
    }

    fn compare(Page { project, file, .. }: Page, mention: &Mention<HandOver>) -> Answer<Self::Clues<'static>> {
        let (collection, name) = (project.collection(), &*mention.name);
        let plugin = mention.detail.plugin.as_deref();
        let is_own_name = plugin.is_some_and(|plugin| collection.names.contains(&*format!("{plugin}:{name}")));
        if is_own_name
            || collection.names.contains(name)
            || collection.plugins.contains(name)
            || BUILT_IN.contains(&name)
        {
            return Answer::Agrees;
        }
        if project
            .tree
            .named(name)
            .any(|path| file_name(parent(path)) == "skills" && project.tree.has_folder(path) && !is_test(path))
        {
            return Answer::Unknown("a folder of skills has it");
        }
        if plugin.is_some_and(|plugin| !collection.plugins.contains(plugin)) {
            return Answer::Unknown("it is another plugin's");
        }
        let nearest = collection.near().nearest(name).filter(|(known, _)| *known != file_name(parent(file.path)));
        let (nearest, difference) = nearest.unzip();
        Answer::absent(nearest, difference)
    }

    fn ask(_: Page, one: &Weighed<Self>, asker: &mut Asker) {
        if one.is_mismatch() {
            let name = &one.mention.name;
            for end in [format!("skills/{name}"), format!("agents/{name}.md"), format!("commands/{name}.md")] {
                asker.about(Topic::Path, &end);
            }
        }
    }

    fn past<'a>(_: Page, archive: &Archive<'a>, mention: &Mention<HandOver>) -> Past<'a> {
        let skill = archive.of_path(&mention.name, |former| file_name(parent(former)) == "skills" && !is_test(former));
        let is_held =
            |former: &str| matches!(file_name(parent(former)), "agents" | "commands") && may_be_loaded(former);
        if skill.removal().is_some() { skill } else { archive.of_path(&format!("{}.md", mention.name), is_held) }
    }

    fn offers(Page { project, .. }: Page, _: &Mention<HandOver>) -> Vec<Offer> {
        let entries = project.entries().filter(|entry| entry.tool.is_none() && entry.kind != EntryKind::Prompt);
        entries
            .map(|entry| Offer {
                name: entry.name.to_owned(),
                place: entry.at(entry.name_span.unwrap_or(entry.anchor)),
            })
            .collect()
    }
}

/// A manual has pages on agents and commands too.
fn may_be_loaded(path: &str) -> bool {
    !is_test(path) && !is_sample(path)
}

/// `plan-route`, but not `api/users`, at the start of `rest`.
fn is_invocation(rest: &str) -> bool {
    let after = rest.trim_start_matches(|c: char| c.is_ascii_alphanumeric() || "-:".contains(c));
    after.starts_with(['`', ' ', '*']) && rest[..rest.len() - after.len()].contains('-')
}

/// It leads an item or a row, and most of its siblings are the collection's.
fn is_among_own(case: &Case<Skill>) -> bool {
    let (series, text) = (case.neighbours.series, &case.text);
    let is_titled_so = [&text.heading, &text.column, &text.intro].iter().any(|title| title.has(entry::NOUNS));
    let leads = text.is_listed() && text.raw_before.trim_matches(['*', '[', ' ']).is_empty();
    leads && is_titled_so && series.own >= 3 * series.untraced.max(1)
}

fn parse(file: &SurfaceFile, written: &str, form: Form) -> Option<Mention<HandOver>> {
    // A command may have its arguments with it.
    let is_invoked = written.starts_with('/');
    let written = if is_invoked { written.split(' ').next()? } else { written }.trim_start_matches(['/', '$', '@']);
    let (plugin, name) = written.split_once(':').map_or((None, written), |(plugin, name)| (Some(plugin), name));
    let is_name = name.starts_with(|c: char| c.is_ascii_lowercase())
        && name.bytes().all(|byte| byte.is_ascii_lowercase() || byte.is_ascii_digit() || b"-_".contains(&byte));
    (is_name && (name.contains(['-', '_']) || plugin.is_some() || form == Form::Listed)).then(|| {
        Mention::new(file.place_of(name), name, form, HandOver { plugin: plugin.map(str::to_owned), is_invoked })
    })
}

/// The `skills` of a subagent's frontmatter, and the `agent` that a skill or a command runs in.
fn declared(file: &SurfaceFile) -> Vec<Mention<HandOver>> {
    let key = match file.kind {
        FileKind::Subagent => "skills",
        // Copilot's prompts name one of its own modes there.
        FileKind::Skill | FileKind::Command if !file.path.ends_with(".prompt.md") => "agent",
        _ => return Vec::new(),
    };
    let Some(skills) = file.frontmatter().and_then(|frontmatter| frontmatter.fields.get(key)) else {
        return Vec::new();
    };
    let lists = skills.items().iter().chain([skills]).filter(|value| value.as_str().is_some());
    let names = lists.flat_map(|value| value.span.slice(file.text).split(','));
    names.filter_map(|name| parse(file, name.trim(), Form::Listed)).collect()
}

/// A quick test that spares most code spans their context.
fn is_by_a_noun(file: &SurfaceFile, mention: &Mention<HandOver>) -> bool {
    let after = file.text[mention.outer.end()..].strip_prefix(' ').unwrap_or_default();
    file.text[..mention.outer.start()].ends_with("kill ") || after.starts_with(['s', 'S', 'a', 'A'])
}

fn is_called_a_skill(Case { text, .. }: &Case<Skill>) -> bool {
    let modifies_noun = text.after.skipping(NOUNS).starts_with(&["type", "field", "key", "option", "config"]);
    (text.is_followed_by_word && text.after.starts_with(NOUNS) && !modifies_noun)
        || text.before.ends_with(&["the skill", "use skill", "invoke skill", "load skill"])
}

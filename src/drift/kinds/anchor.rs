//! The part of a link after `#`: a heading of a page.

use unicode_normalization::UnicodeNormalization;

use super::link::{Start, links};
use crate::drift::answer::Answer;
use crate::drift::case;
use crate::drift::cues;
use crate::drift::judge::{cap, weight};
use crate::drift::mention::Mention;
use crate::drift::pipeline::{Declarer, Kind, Offer, Page, Signals};
use crate::surface::kind::FileKind;
use crate::surface::scope::Fact;
use crate::surface::{SurfaceFile, anchors};
use crate::syntax::markdown;
use crate::text::{names, paths};

pub struct Anchor;

pub struct Target {
    /// The page's path.
    pub path: String,
    /// The link is followed on GitHub, wherever it stands.
    is_on_github: bool,
}

impl Kind for Anchor {
    const NAME: &'static str = "anchor";
    const ASKS_FOR: &'static [&'static str] = &["AXC-F002"];
    const DECLARED_BY: Option<Declarer> = Some(Declarer::Heading);
    const IS_IN_SLIM: bool = false;
    const SPREADS: bool = false;
    type Detail<'a> = Target;
    /// The nearest one differs only in its marks, or has more words.
    type Clues<'a> = bool;

    const SIGNALS: Signals<Self> = &[
        (case::PLACEHOLDER, |c| {
            c.nearest.is_none()
                && (cues::is_placeholder(&c.mention.name.replace('%', " ")) || cues::is_generic(&c.mention.name))
        }),
        (weight(10, "no-heading", "the page has no heading or id that makes it"), |_| true),
        (cap("marks-only", "an agent finds the heading all the same"), |c| *c.clues && !c.is_in_manual()),
        (case::RECORD, |c| c.is_in_manual() && c.page.file.is_record()),
    ];

    fn statements(page: Page) -> Vec<Mention<Target>> {
        let anchored = links(page).into_iter().filter_map(|link| {
            let (span, full) = (link.detail.fragment?, link.detail.full?);
            let readme = paths::join(&full, "README.md").filter(|readme| page.project.tree.has_file(readme));
            let is_on_github = link.detail.start == Start::Address;
            let path = readme.unwrap_or(full);
            let is_a_page = matches!(paths::extension(&path), "md" | "mdx" | "markdown");
            let is_route = link.detail.start == Start::Slash && page.standpoint.site.is_some();
            let mention =
                Mention::new(page.file.at(span), span.slice(page.file.text), link.form, Target { path, is_on_github });
            (is_a_page && !is_route).then_some(mention.within(link.block?, link.outer))
        });
        anchored.collect()
    }

    fn compare(page: Page, mention: &Mention<Target>) -> Answer<bool> {
        let written = paths::percent_decode(&mention.name).to_lowercase();
        let written = written.trim_start_matches("user-content-");
        // The top, a line, a footnote, a route of an application, or a search for some text.
        let is_line = written.strip_prefix('l').is_some_and(|rest| rest.starts_with(|c: char| c.is_ascii_digit()));
        if matches!(written, "" | "top" | "readme")
            || is_line
            || written.starts_with("fn")
            || written.contains(['/', '='])
        {
            return Answer::Unknown("it is no heading's");
        }
        let Some(target) = target_of(page, mention) else { return Answer::Unknown("its page was not read") };
        if target.id == page.file.id
            && paths::file_name(target.path).starts_with('_')
            && paths::stem(target.path) != "_index"
            && target.kind == FileKind::Doc
        {
            return Answer::Unknown("a site shows it as a part of another page");
        }
        let anchors = target.anchors();
        if anchors.scope.names().any(|name| name.to_lowercase() == written) {
            return Answer::Agrees;
        }
        let respelt = anchors.scope.names().find(|name| letters(name) == letters(written));
        let is_built = !mention.detail.is_on_github && page.project.standpoint(target).site.is_some();
        // Each generator has its own way with marks, emoji, other scripts and repeats.
        let is_generated =
            || !written.is_ascii() || written.trim_end_matches(|c: char| c.is_ascii_digit()).ends_with(['_', '-']);
        match respelt {
            Some(_) if is_built => Answer::Agrees,
            None if is_built
                && anchors
                    .scope
                    .facts
                    .iter()
                    .any(|fact| letters(&without_icons(fact.span.slice(target.text))) == letters(written)) =>
            {
                Answer::Agrees
            }
            None if is_built && is_of_sphinx(page) => Answer::Unknown("it may be a label of any page"),
            None if is_built && (anchors.has_inserts || is_generated()) => Answer::Unknown("its site may add headings"),
            _ => {
                // A skill's pages are often a site's, which has its own ids.
                let is_copied = page.file.kind == FileKind::SkillPage;
                let is_alike = |fact: &&Fact| {
                    letters(fact.span.slice(target.text)) == letters(written)
                        || (is_copied && fact.name.starts_with(&format!("{written}-")))
                };
                let alike = respelt.or_else(|| anchors.scope.facts.iter().find(is_alike).map(|fact| &*fact.name));
                // An emoji may leave a character that nobody sees.
                let nearest = alike.or_else(|| names::closest(written, anchors.scope.names()));
                Answer::absent(nearest.map(|name| name.replace('\u{fe0f}', "%EF%B8%8F")), alike.is_some())
            }
        }
    }

    fn offers(page: Page, mention: &Mention<Target>) -> Vec<Offer> {
        target_of(page, mention).map(|target| Offer::all(target, &target.anchors().scope)).unwrap_or_default()
    }
}

fn target_of<'p, 'a>(page: Page<'p, 'a>, mention: &Mention<Target>) -> Option<&'p SurfaceFile<'a>> {
    let path = &mention.detail.path;
    let target = if path == page.file.path { page.file } else { page.project.other(path)? };
    Some(target).filter(|target| target.kind.is_markdown() && target.kind != FileKind::LlmsTxt)
}

/// A site makes a picture of `:rocket:`.
fn without_icons(heading: &str) -> String {
    heading.split(' ').filter(|word| !(word.starts_with(':') && word[1..].contains(':'))).collect()
}

fn is_of_sphinx(Page { project, file, .. }: Page) -> bool {
    project.tree.named("conf.py").any(|config| paths::is_within(file.path, paths::parent(config)))
}

/// Without accents and marks.
fn letters(anchor: &str) -> String {
    anchor.nfd().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}

/// The anchor of the heading that a change put in the place of this one.
pub fn successor(page: Page, mention: &Mention<Target>) -> Option<String> {
    let (target, before) = (target_of(page, mention)?, page.project.changes()?.text_before(&mention.detail.path)?);
    let (old, new) = (anchors::of(before, &markdown::parse(before, 0, false)).scope, &target.anchors().scope);
    let at = old.names().position(|name| name == mention.name)?;
    // It stands after the same heading, and is new.
    let above = at.checked_sub(1).map(|above| &*old.facts[above].name);
    let next = above.map_or(Some(0), |above| Some(new.names().position(|name| name == above)? + 1))?;
    new.names().nth(next).filter(|name| old.get(name).is_none()).map(str::to_owned)
}

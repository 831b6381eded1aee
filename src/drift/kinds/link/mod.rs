//! Links and images that lead into the project, and `@imports`.

mod written;

use crate::drift::answer::Answer;
use crate::drift::case::{self, Case};
use crate::drift::cues;
use crate::drift::framing;
use crate::drift::history::{Archive, Past};
use crate::drift::judge::{cap, weight};
use crate::drift::mention::Mention;
use crate::drift::pipeline::{Kind, Page, Signals, Weighed};
use crate::drift::questions::{Asker, Topic};
use crate::surface::kind::{FileKind, is_sample, is_test_data};
use crate::surface::site::Site;
use crate::surface::tree::{Presence, Tree};
use crate::surface::{Place, SurfaceFile};
use crate::text::Span;
use crate::text::paths::{self, extension, file_name, has_known_extension, parent};
use crate::text::prose::{closing, opening};
pub use written::{Destination, Start, links};

const SKILL_FOLDERS: &[&str] =
    &["references", "reference", "scripts", "assets", "templates", "examples", "resources", "rules"];

pub struct Link;

impl Kind for Link {
    const NAME: &'static str = "link";
    const ASKS_FOR: &'static [&'static str] = &["AXC-F002"];
    type Detail<'a> = Destination;
    /// For one that leads somewhere only from a folder above its page: the path that would lead there from the page.
    type Clues<'a> = Option<String>;

    const SIGNALS: Signals<Self> = &[
        (case::PLACEHOLDER, |c| !c.was_there() && cues::is_placeholder(&c.mention.name.replace('%', " "))),
        (case::OUTLIVED, |c| c.is_outlived),
        (weight(10, "once-there", "it was there once"), |c| c.was_there_earlier()),
        // Without an extension or a folder it is a word, such as `link`.
        (weight(5, "path-shaped", "it has the shape of a path"), |c| {
            has_known_extension(&c.mention.name)
                || c.mention.name.contains('/')
                || c.nearest.is_some()
                || c.is_in_manual()
        }),
        (weight(5, "own-file", "it means a file of this project"), |c| c.clues.is_some() || means_own_file(c)),
        (cap("image", "an image, which an agent does not open"), |c| c.mention.detail.is_image && !c.is_in_manual()),
        (cap("not-asserted", "the text does not take it to be there"), is_not_asserted),
        (cap("workspace", "it starts with the folders of its author's workspace"), starts_in_workspace),
        (cap("template", "in a template"), is_in_template),
        (cap("site-may-make", "its site may make or move what it leads to"), may_be_made_by_site),
        (cap("sample-page", "in a sample of a project"), |c| {
            let path = c.page.file.path;
            c.is_unproved() && (is_test_data(path) || (is_sample(parent(parent(path))) && !path.contains("docs/")))
        }),
        (case::RECORD, |c| c.is_in_manual() && c.is_in_record()),
    ];

    fn statements(page: Page) -> Vec<Mention<Destination>> {
        links(page).into_iter().filter(|link| !link.name.is_empty()).collect()
    }

    fn compare(page: Page, mention: &Mention<Destination>) -> Answer<Self::Clues<'static>> {
        let Page { project, file, standpoint } = page;
        let (tree, Destination { start, base, full: Some(full), .. }) = (project.tree, &mention.detail) else {
            return Answer::Unknown("it leaves the project");
        };
        let is_there = |path: &String| tree.presence(path) != Presence::Absent;
        if is_there(full) {
            return Answer::Agrees;
        }
        if is_route(page, mention) {
            return Answer::Unknown("it is an address in a site");
        }
        let written = paths::normalise(&paths::percent_decode(&mention.name)).into_owned();
        let is_relative = *start == Start::Page || file.text[..mention.span.start()].ends_with("mdc:");
        let above = standpoint.bases.iter().filter_map(|base| paths::join(base, &written)).find(is_there);
        if let Some(meant) = above.filter(|_| is_relative) {
            // An agent tries the root too, and so may a site. GitHub does not.
            let is_read_on_github = standpoint.is_manual && standpoint.site.is_none();
            let is_misplaced = (is_read_on_github || is_resolved_by_client(file, mention))
                && tree.aliases(file.path).is_empty()
                && !tree.is_symlink(file.path);
            return match is_misplaced {
                true => Answer::absent(None::<&str>, Some(paths::relative(base, &meant))),
                false => Answer::Agrees,
            };
        }
        // A file that is itself ignored was listed with its folder.
        if tree.is_ignored(full) && !(paths::is_within(full, base) && tree.is_ignored(base)) {
            return Answer::Unknown("git ignores it");
        }
        let own_folder = standpoint.skill_folder.as_deref().filter(|own| paths::is_within(full, own));
        let moved = tree.relocated(full, own_folder.unwrap_or_default()).filter(|target| *target != file.path);
        Answer::absent(moved.map(|target| spelt_as(mention, target)), None)
    }

    fn ask(_: Page, one: &Weighed<Self>, asker: &mut Asker) {
        if let Some(full) = one.mention.detail.full.as_ref().filter(|_| one.is_mismatch()) {
            asker.about(Topic::Path, full);
        }
    }

    fn past<'a>(_: Page, archive: &Archive<'a>, mention: &Mention<Destination>) -> Past<'a> {
        let full = mention.detail.full.as_deref().unwrap_or_default();
        archive.of_path(file_name(full), |former| former == full)
    }
}

/// A destination that leads to `target`, in the style of the mention.
pub fn spelt_as(mention: &Mention<Destination>, target: &str) -> String {
    let relative = paths::relative(&mention.detail.base, target).replace(' ', "%20");
    if mention.name.starts_with("./") && !relative.starts_with("..") { format!("./{relative}") } else { relative }
}

/// The edit to a link's label that a new destination calls for, if the label spells the old one or its end.
pub fn relabelled(file: &SurfaceFile, mention: &Mention<Destination>, destination: &str) -> Option<(Place, String)> {
    let before = Span::new(mention.outer.start(), mention.span.start()).slice(file.text);
    let label = before.rsplit_once("](")?.0.trim_start_matches(['!', '[']).trim_matches(['`', '*', '@']);
    let Destination { base, full, .. } = &mention.detail;
    let (old, new) = (full.as_deref()?, paths::join(base, &paths::percent_decode(destination))?);
    let text = match label {
        _ if label == mention.name => destination.to_owned(),
        _ if label == old && label.contains('/') => new,
        _ if label.contains(['.', '/']) && paths::ends_with(old, label) => {
            let depth = label.split('/').count();
            paths::relative(paths::ancestors(&new).nth(depth).unwrap_or_default(), &new)
        }
        _ => return None,
    };
    (text != label).then(|| (file.place_of(label), text))
}

/// Whether the page's site, or a browser, takes it for an address and not for a path.
fn is_route(Page { project, file, standpoint }: Page, mention: &Mention<Destination>) -> bool {
    let (Destination { start, is_html, is_image, .. }, name) = (&mention.detail, &*mention.name);
    let is_a_file = (has_known_extension(name) || *is_image) && extension(name) != "html";
    let from_own_address = || paths::join(parent(file.path), &format!("{}/{name}", paths::stem(file.path)));
    match (start, standpoint.site) {
        (Start::Named | Start::Address, _) => false,
        // The site that a README speaks of, or a page of GitHub itself.
        (Start::Slash, None) => !is_a_file || !project.tree.has_folder(name.split('/').next().unwrap_or_default()),
        (Start::Slash, Some(_)) => true,
        // GitHub Pages and wikis serve `a.md` as `a` and as `a.html`.
        (Start::Page, None) => !is_a_file && file.kind == FileKind::Doc && has_page_for(project.tree, mention),
        (Start::Page, Some(Site::VitePress)) => !is_a_file,
        (Start::Page, Some(Site::Other)) => {
            !is_a_file || *is_html || from_own_address().is_some_and(|path| project.tree.has_file(&path))
        }
    }
}

fn has_page_for(tree: &Tree, mention: &Mention<Destination>) -> bool {
    let full = mention.detail.full.as_deref().unwrap_or_default();
    !mention.detail.base.is_empty() && tree.has_file(&format!("{}.md", full.trim_end_matches(".html")))
}

/// A site may generate a folder of pages, copy a page in from elsewhere, or fall back on another language.
fn may_be_made_by_site(case: &Case<Link>) -> bool {
    let (tree, full) = (case.page.project.tree, case.mention.detail.full.as_deref().unwrap_or_default());
    let differs_in_one_folder = |other: &str| {
        let (own, other): (Vec<_>, Vec<_>) = (full.split('/').collect(), other.split('/').collect());
        let is_locale = |folder: &&str| folder.split(['-', '_']).next().is_some_and(|language| language.len() == 2);
        own.iter().any(|folder| !other.contains(folder) && is_locale(folder))
    };
    let is_near = case.nearest.is_some_and(|nearest| {
        case.mention.detail.is_image || paths::stem(nearest).eq_ignore_ascii_case(paths::stem(full))
    });
    case.page.standpoint.site.is_some()
        && case.mention.detail.start == Start::Page
        && (tree.named(file_name(full)).any(differs_in_one_folder)
            || (!case.was_there() && (tree.has_file(file_name(full)) || !(is_near || tree.has_folder(parent(full))))))
}

/// An import that Claude Code or Gemini CLI resolves, which they do from the file's own folder alone.
fn is_resolved_by_client(file: &SurfaceFile, mention: &Mention<Destination>) -> bool {
    let is_theirs = ["CLAUDE.", "GEMINI."].iter().any(|name| file_name(file.path).starts_with(name));
    file.text[..mention.span.start()].ends_with('@')
        && (is_theirs || file.is_imported || file.path.contains(".claude/rules/"))
}

fn means_own_file(case: &Case<Link>) -> bool {
    let (Page { project, file, standpoint }, written) = (case.page, case.mention.name.trim_start_matches("./"));
    let (tree, full) = (project.tree, case.mention.detail.full.as_deref().unwrap_or_default());
    let first = written.split('/').next().unwrap_or_default();
    match file.kind {
        _ if standpoint.is_manual || (standpoint.is_of_repository && standpoint.skill_folder.is_none()) => true,
        _ if case.mention.detail.start != Start::Page => true,
        // It is likely a page of the site that the text was copied from.
        _ if case.nearest.is_none() && !has_known_extension(full) => false,
        FileKind::LlmsTxt => {
            (tree.has_folder(parent(full)) && extension(full) == "md" && case.nearest.is_some())
                || tree.files_under(parent(full)).any(|other| extension(other) == extension(full))
        }
        _ => {
            SKILL_FOLDERS.contains(&first)
                || (tree.has_folder(parent(full)) && (extension(full) == "md" || first != written))
                || full.ends_with("/SKILL.md")
                || case.nearest.is_some()
        }
    }
}

/// Its own text has a hole to fill, or a template's condition or loop stands close by.
fn is_in_template(Case { page, mention, text, .. }: &Case<Link>) -> bool {
    let (head, tail) = page.file.text.split_at(mention.span.start());
    let has_block = |near: &str| ["{{#", "{{/", "{% if", "{% for", "{% end"].iter().any(|mark| near.contains(mark));
    text.raw_block.contains("{{")
        || text.raw_intro.contains("{{")
        || has_block(closing(head))
        || has_block(opening(tail))
}

/// Cursor writes a link from the top of the workspace, which may lie above the repository.
fn starts_in_workspace(Case { page, mention, .. }: &Case<Link>) -> bool {
    let mut rests = mention.name.match_indices('/').map(|(at, _)| &mention.name[at + 1..]);
    page.file.text[..mention.span.start()].ends_with("mdc:")
        && rests.any(|rest| page.standpoint.reaches(page.project.tree, rest))
}

/// A skill's own links are there to be followed, whatever the words around them.
fn is_not_asserted(case: &Case<Link>) -> bool {
    let is_skills_own = case.page.file.kind != FileKind::SkillPage && case.page.standpoint.skill_folder.is_some();
    // People click on a link, whatever the sentence says.
    if case.is_in_manual() {
        return !case.was_there() && (case.is_planned() || framing::is_in_form(&case.text));
    }
    let is_excused = case.is_said_gone() || case.is_planned() || case.is_plainly_denied() || case.is_elsewhere();
    case.nearest.is_none()
        && !is_skills_own
        && !case.was_there()
        && (is_excused || case.is_made_up_example() || framing::is_in_former_half(&case.text))
}

//! The scripts that hooks and servers run, and the parts that a plugin lists.

use super::{Site, is_to_be_copied, may_hold_setup, written};
use crate::drift::case::{self, Case};
use crate::drift::history::{Archive, Past};
use crate::drift::judge::{cap, weight};
use crate::drift::mention::Mention;
use crate::drift::pipeline::{Kind, Page, Signals};
use crate::drift::resolve::Resolution;
use crate::surface::kind::FileKind;
use crate::surface::tree::Presence;
use crate::text::paths::{self, file_name};

/// What a build or an install makes, whether or not git is told to ignore it.
const MADE: &[&str] = &["dist", "build", "out", "target", "node_modules", "vendor", ".venv", "venv"];

pub struct SetupFile;

pub struct Target {
    pub site: Site,
    /// The folder that it starts from.
    pub base: String,
    pub full: String,
}

impl Target {
    /// A path to `target`, in the style of `written`.
    pub fn respelt(&self, written: &str, target: &str) -> Option<String> {
        let relative = paths::is_within(target, &self.base).then(|| paths::relative(&self.base, target))?;
        Some(if written.starts_with("./") { format!("./{relative}") } else { relative })
    }
}

impl Kind for SetupFile {
    const NAME: &'static str = "setup-file";
    const IS_IN: fn(FileKind) -> bool = may_hold_setup;
    type Detail = Target;
    type Clues = ();

    const SIGNALS: Signals<Self> = &[
        (case::PLACEHOLDER, |c| is_prose(c) && c.is_placeholder()),
        (case::SAID_GONE, |c| is_prose(c) && c.is_said_gone()),
        (case::TO_CREATE, |c| is_prose(c) && c.is_to_be_made()),
        (case::OPTIONAL, |c| is_prose(c) && c.is_optional()),
        (weight(10, "rooted", "the client resolves it from a known folder"), |_| true),
        (case::EXAMPLE, |c| is_prose(c) && c.is_made_up_example()),
        (cap("teaches", "the page shows how to write a plugin"), |c| is_prose(c) && !c.is_proved() && teaches(c)),
        (cap("to-be-copied", "in a template or an example"), |c| is_to_be_copied(c.page.file.path)),
    ];

    fn mentions(page: Page) -> Vec<Mention<Target>> {
        written::mentions(page)
    }

    fn resolve(Page { surface, .. }: Page, mention: &Mention<Target>) -> Resolution<()> {
        let (tree, Target { base, full, .. }) = (surface.tree, &mention.detail);
        match tree.presence(full) {
            Presence::Present => Resolution::Present,
            _ if full.is_empty() => Resolution::Present,
            Presence::Absent
                if tree.is_listed
                    && !tree.is_ignored(full)
                    && !mention.name.split('/').any(|part| MADE.contains(&part)) =>
            {
                let moved = tree.relocated(full, base);
                Resolution::absent(moved.and_then(|target| mention.detail.respelt(&mention.name, target)), ())
            }
            _ => Resolution::Unknowable,
        }
    }

    fn past<'a>(_: Page, archive: &Archive<'a>, mention: &Mention<Target>) -> Past<'a> {
        archive.of_path(file_name(&mention.detail.full), |former| former == mention.detail.full)
    }
}

fn is_prose(case: &Case<SetupFile>) -> bool {
    case.mention.detail.site == Site::Prose
}

fn teaches(case: &Case<SetupFile>) -> bool {
    let is_config = case.text.is_fenced() && case.text.raw_block.contains("\":");
    let is_unproven = case.neighbours.page.own == 0 && case.nearest.is_none();
    is_config || (is_unproven && ["plugin.json", "hooks.json"].iter().any(|name| case.page.file.text.contains(name)))
}

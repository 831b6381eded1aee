//! Paths of the repository.

mod lookup;
mod signals;
mod written;

use std::rc::Rc;

use crate::drift::answer::Answer;
use crate::drift::history::{Archive, Past, Removal};
use crate::drift::mention::{Mention, kept};
use crate::drift::pipeline::{Kind, Page, Signals, Weighed};
use crate::drift::questions::{Asker, Topic, Worth};
use crate::surface::SurfaceFile;
use crate::surface::kind::FileKind;
use crate::surface::tree::Tree;
use crate::text::names;
use crate::text::paths::{self, has_known_extension, parent};
pub use lookup::{Footing, Sought, data_stem, only_file, successor};
pub use written::{Usage, Written};

pub struct Path;

impl Kind for Path {
    const NAME: &'static str = "path";
    const ASKS_FOR: &'static [&'static str] = &["AXC-F001"];
    type Detail<'a> = Written;
    type Clues<'a> = lookup::Clues;

    const SIGNALS: Signals<Self> = signals::SIGNALS;

    fn statements(page: Page) -> Vec<Mention<Written>> {
        let Page { project, file, standpoint } = page;
        let is_read = match &standpoint.skill_folder {
            _ if file.kind == FileKind::LlmsTxt => false,
            Some(folder) if !page.speaks_of_repository() => {
                project.tree.files_under(folder).any(|path| parent(path) != folder)
                    && may_name_a_path(project.tree, file.text)
            }
            _ => page.speaks_of_repository(),
        };
        if is_read { mentions(file).to_vec() } else { Vec::new() }
    }

    fn compare(page: Page, mention: &Mention<Written>) -> Answer<Self::Clues<'static>> {
        lookup::resolve(page, mention)
    }

    fn ask(page: Page, one: &Weighed<Self>, asker: &mut Asker) {
        if !one.is_mismatch() || one.mention.detail.usage == Usage::Made {
            return;
        }
        if let Some(stem) = data_stem(&one.mention.name).filter(|_| page.speaks_of_repository()) {
            asker.about(Topic::Name, stem).worth = Worth::Never;
        }
        if let Some(sought) = Sought::of(page, &one.mention) {
            asker.about(Topic::Path, sought.tail());
        }
    }

    fn past<'a>(page: Page, archive: &Archive<'a>, mention: &Mention<Written>) -> Past<'a> {
        lookup::past(page, archive, mention)
    }

    /// A name of one word, which stood in some folder that the file says nothing of.
    fn may_be_namesake(page: Page, mention: &Mention<Written>, removal: &Removal) -> bool {
        let name = mention.name.trim_start_matches("./").trim_end_matches('/');
        names::split(paths::stem(name)).len() == 1
            && !name.contains('/')
            && !page.standpoint.is_base(parent(removal.path))
    }

    fn is_plain(Mention { name, .. }: &Mention<Written>) -> bool {
        name.trim_matches('/').contains('/') && (has_known_extension(name) || name.ends_with('/'))
            || (!name.trim_start_matches("./").contains('/') && has_known_extension(name))
    }
}

pub fn mentions(file: &SurfaceFile) -> Rc<Vec<Mention<Written>>> {
    kept(file, written::mentions)
}

/// Whether some word starts with one of the project's folders, or with `./`. Most skills have none, and need no parsing.
fn may_name_a_path(tree: &Tree, text: &str) -> bool {
    let is_path_byte = |byte: &u8| byte.is_ascii_alphanumeric() || !byte.is_ascii() || b"._-+".contains(byte);
    memchr::memchr2_iter(b'/', b'\\', text.as_bytes()).any(|slash| {
        let length = text.as_bytes()[..slash].iter().rev().take_while(|byte| is_path_byte(byte)).count();
        let (before, first) = text[..slash].split_at(slash - length);
        let starts_word = before.ends_with("}/")
            || before.ends_with("DIR/")
            || before.ends_with(['`', '*', ' ', '\n', '\t', '"', '\'']);
        starts_word && (matches!(first, "." | "..") || (!first.is_empty() && tree.named(first).next().is_some()))
    })
}

//! What the kinds of statement about values share: how a value is said, found in the project, and compared.

pub mod badges;
pub mod entries;
pub mod literal;
pub mod phrases;
pub mod settings;
pub mod stack;
pub mod titles;

use super::case::Case;
use super::judge::{Evidence, veto, weight};
use super::mention::Mention;
use super::passage::Passage;
use super::pipeline::Kind;
use super::{cues, framing};
use crate::surface::SurfaceFile;
use crate::text::Span;

/// What the project has in place of a stated value.
#[derive(Debug, Clone)]
pub struct Truth {
    /// As a message shows it.
    pub value: String,
    /// The statement's own text, with the true value in it.
    pub mended: Option<String>,
}

pub const WAS_TRUE: Evidence = weight(10, "was-true", "it was true when this line was written");
pub const AMONG_TRUE: Evidence = weight(5, "among-true", "most of the statements beside it are true");
pub const OF_ANOTHER_TIME: Evidence = veto("another-time", "about how things were, or are to be");

/// A value may stand inside a code span, and the words around it are then those around that span.
pub fn passage<'p, Detail>(file: &'p SurfaceFile, mention: &Mention<Detail>) -> Passage<'p> {
    let codes = mention.block.into_iter().flat_map(|block| file.document().code_spans(&file.document().blocks[block]));
    let touching = codes
        .map(|code| code.outer)
        .filter(|code| code.start() < mention.outer.end() && mention.outer.start() < code.end());
    let outer =
        touching.fold(mention.outer, |all, code| Span::new(all.start().min(code.start()), all.end().max(code.end())));
    Passage::in_file(file, mention.block, outer, outer)
}

impl<K: Kind> Case<'_, '_, K> {
    pub fn is_among_true(&self) -> bool {
        let series = self.neighbours.series;
        series.own >= 2 && series.own >= series.untraced
    }

    /// A record, a plan or a story has the values of its own time.
    pub fn is_of_another_time(&self) -> bool {
        const TELLING: &[&str] = &[
            "was", "were", "had", "previously", "formerly", "used to", "originally", "changed", "increased", "reduced",
            "raised", "lowered", "bumped", "upgraded", "migrated", "moved", "will", "would",
        ];
        self.text.is_struck
            || self.is_in_record()
            || self.text.clause().has(TELLING)
            || cues::tells_of_a_change(&self.text)
            || cues::PLANNED.is_in_title(&self.text)
            || cues::GONE.is_in_title(&self.text)
            || framing::is_in_form(&self.text)
    }
}

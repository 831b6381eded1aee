//! Which tool a list, a table or a line is about: that of its parent item, of the paragraph above, or of its heading.

use rustc_hash::FxHashMap;

use crate::drift::cues;
use crate::drift::kinds::tool::{Claim, Status};
use crate::surface::SurfaceFile;
use crate::syntax::markdown::{BlockId, BlockKind};
use crate::text::prose::{self, Words};

const PARAMETER_WORDS: &[&str] = &[
    "parameter", "parameters", "param", "params", "argument", "arguments", "args", "input", "inputs", "参数",
    "パラメータ",
];

pub struct Owners<'p, 'a> {
    file: &'p SurfaceFile<'a>,
    /// The name that each block leads with.
    pub subjects: FxHashMap<BlockId, &'p Claim<'a>>,
    /// For each block, the last paragraph of its section that leads with a tool.
    paragraphs: Vec<Option<BlockId>>,
}

impl<'p, 'a> Owners<'p, 'a> {
    pub fn new(file: &'p SurfaceFile<'a>, page: &'p [Claim<'a>]) -> Self {
        let leading = page.iter().rev().filter(|claim| claim.mention.detail.leads);
        let subjects = leading.filter_map(|claim| Some((claim.mention.block?, claim))).collect();
        let (mut owners, mut latest) = (Self { file, subjects, paragraphs: Vec::new() }, None);
        for (id, block) in file.document().blocks.iter().enumerate() {
            latest = match block.kind {
                BlockKind::Heading(_) => None,
                BlockKind::Paragraph if block.parent.is_none() && owners.is_tool(id) => Some(id),
                _ => latest,
            };
            owners.paragraphs.push(latest);
        }
        owners
    }

    pub fn is_tool(&self, id: BlockId) -> bool {
        self.subjects.get(&id).is_some_and(|claim| claim.status() == Status::Served || claim.is_unserved())
    }

    pub fn words_of(&self, id: Option<BlockId>) -> Words {
        Words::outside_code(prose::closing(
            id.map_or("", |id| self.file.document().blocks[id].span.slice(self.file.text)),
        ))
    }

    /// It says that parameters follow.
    pub fn is_label(&self, id: Option<BlockId>) -> bool {
        let words = self.words_of(id);
        words.has(PARAMETER_WORDS) && !words.has(cues::OUTPUT) && words.iter().count() <= 6
    }

    pub fn of(&self, id: BlockId) -> Option<&'p Claim<'a>> {
        let blocks = &self.file.document().blocks;
        let block = &blocks[id];
        let parents = std::iter::successors(block.parent, |&parent| blocks[parent].parent).take(2);
        let heading = block
            .heading
            .and_then(|heading| if self.is_label(Some(heading)) { blocks[heading].heading } else { Some(heading) });
        // A paragraph that starts with a tool's name speaks for the list only if little stands between them.
        let paragraph =
            self.paragraphs[id].filter(|paragraph| block.series.is_some_and(|first| first <= paragraph + 3));
        let above = paragraph.or(heading).filter(|_| parents.clone().all(|parent| self.is_label(Some(parent))));
        self.subjects.get(&parents.clone().find(|parent| self.is_tool(*parent)).or(above)?).copied()
    }
}

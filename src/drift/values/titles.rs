//! Whether a passage is about what the project is built with.

use crate::drift::case::Case;
use crate::drift::pipeline::Kind;
use crate::surface::SurfaceFile;
use crate::syntax::markdown::{Block, BlockId, BlockKind};
use crate::text::prose::{self, Words};

/// What heads or introduces a list of what a project is built with, or needs.
const STACK_WORDS: &[&str] = &[
    "stack", "technology", "technologies", "tech", "prerequisites", "prerequisite", "prereqs", "requirements",
    "dependencies", "built with", "libraries", "frameworks", "tooling", "toolchain", "versions", "frontend", "backend",
    "技术栈", "技術スタック", "环境要求", "前提条件", "必要条件", "依赖",
];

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

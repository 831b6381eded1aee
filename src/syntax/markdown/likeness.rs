//! Whether two texts show the same, however a formatter has laid them out.

use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd};

use crate::text::prose::squeezed;

#[derive(PartialEq)]
enum Piece<'t> {
    Text(String),
    Markup(Event<'t>),
}

fn pieces(text: &str) -> Vec<Piece<'_>> {
    let (mut all, mut is_in_fence) = (Vec::new(), false);
    for event in Parser::new_ext(text, Options::ENABLE_TABLES | Options::ENABLE_STRIKETHROUGH) {
        is_in_fence = matches!(event, Event::Start(Tag::CodeBlock(_)))
            || (is_in_fence && !matches!(event, Event::End(TagEnd::CodeBlock)));
        let words = match &event {
            Event::Text(words) if !is_in_fence => words,
            Event::SoftBreak => " ",
            Event::Code(code) => {
                all.push(Piece::Markup(Event::Code(squeezed(code).into())));
                continue;
            }
            _ => {
                all.push(Piece::Markup(event));
                continue;
            }
        };
        match all.last_mut() {
            Some(Piece::Text(so_far)) => *so_far += words,
            _ => all.push(Piece::Text(words.to_owned())),
        }
    }
    all.into_iter()
        .map(|piece| if let Piece::Text(words) = piece { Piece::Text(squeezed(&words)) } else { piece })
        .collect()
}

pub fn show_the_same(first: &str, second: &str) -> bool {
    pieces(first.trim_end()) == pieces(second.trim_end())
}

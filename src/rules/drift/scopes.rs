//! Shows the reader of a finding the scope that was searched.

use crate::drift::pipeline::Offer;
use crate::rules::Diagnostic;
use crate::syntax::parsers;
use crate::text::order::distinct;
use crate::text::phrase::{self, code};

impl Diagnostic {
    /// Lists the names that are there, and points to the one that was likely meant, or else to the first.
    pub(super) fn searched(&mut self, offers: impl FnOnce() -> Vec<Offer>) -> &mut Self {
        if parsers::ARE_BUILT_IN { self.show(&offers()) } else { self }
    }

    fn show(&mut self, offers: &[Offer]) -> &mut Self {
        const MAX_LISTED: usize = 30;
        let meant = offers.iter().find(|offer| self.suggestions.first() == Some(&offer.name));
        let Some(shown) = meant.or(offers.first()) else { return self };
        let names = distinct(offers.iter().map(|offer| code(&offer.name)));
        let more = names.len().checked_sub(MAX_LISTED + 1).map(|rest| format!("{} more", rest + 1));
        let listed: Vec<String> = names.into_iter().take(MAX_LISTED).chain(more).collect();
        self.help +=
            &format!(" There {} {}.", if listed.len() == 1 { "is only" } else { "are" }, phrase::join(&listed, "and"));
        self.related(shown.place, format!("{} is here", code(&shown.name)))
    }
}

//! What a list of tools holds, as far as one file says.

use super::{Call, NAME_KEYS, Reader, Surroundings};
use crate::syntax::source::code::{Code, Field, Function, Kind};
use crate::syntax::source::evaluate::Constant;
use crate::syntax::source::link::Piece;
use crate::syntax::source::scope::{Entry, Scoped};
use crate::syntax::source::{Definition, Gap, Hidden};
use crate::text::Span;

/// A place that registers or lists tools, and does not name them.
pub struct Forwarded<'c> {
    pub gap: Gap,
    /// The tool, or the list of them.
    pub tools: Option<Scoped<'c>>,
    pub named_by: Option<(Vec<Piece>, Definition)>,
    pub takes_functions: bool,
    /// The schema that each tool gets here, if its own is put under one key.
    pub envelope: Option<Constant>,
}

/// Methods whose result has some or all of their receiver's items.
const SELECTIONS: &[&str] =
    &["filter", "slice", "sort", "toSorted", "flat", "values", "items", "copy", "iter", "into_iter"];
/// Functions whose result has the items of their last argument.
const VIEWS: &[&str] = &["values", "entries", "from", "freeze", "list", "sorted", "tuple", "cast"];

impl<'c> Reader<'_, 'c> {
    pub fn forward(&mut self, tools: &Scoped<'c>, reason: &'static str, takes_functions: bool) {
        let gap = Gap { span: tools.code.span, reason, hides: Hidden::Written };
        self.forwarded.push(Forwarded {
            gap,
            tools: Some(tools.clone()),
            named_by: None,
            takes_functions,
            envelope: None,
        });
    }

    /// Notes what a `tools/list` handler returns, so that any of it that is not read counts as a gap.
    pub(super) fn listing(&mut self, result: &Scoped<'c>) {
        let result = result.resolved();
        let list = result.member("tools").unwrap_or(result);
        for Entry { value: item, .. } in self.entries(&list) {
            let fields = item.code.arguments().last().map_or(item.clone(), |last| item.with(last));
            if fields.code.first_field(NAME_KEYS).is_some() {
                let around = Surroundings { list: Some(list.code.head()), ..Surroundings::default() };
                self.define_object(&fields, &around, |_| {});
            }
        }
        self.forward(&list, "the list of tools is computed, or has some from a file that was not read", false);
    }

    /// The items of a list or a map. What cannot be taken apart is an item itself.
    pub fn entries(&self, list: &Scoped<'c>) -> Vec<Entry<'c>> {
        let list = list.resolved();
        self.evaluator
            .step(0, || self.take_apart(&list))
            .unwrap_or_else(|| vec![Entry { is_whole_list: true, ..Entry::of(list) }])
    }

    fn take_apart(&self, list: &Scoped<'c>) -> Option<Vec<Entry<'c>>> {
        let all = |parts: &'c [_]| Some(parts.iter().flat_map(|part| self.entries(&list.with(part))).collect());
        match &list.code.kind {
            Kind::Array(items) => {
                let of_item = |item: &'c Code| match &item.kind {
                    Kind::Spread(_) | Kind::Branch(_) => self.entries(&list.with(item)),
                    _ => vec![Entry::of(list.with(item).resolved())],
                };
                Some(items.iter().flat_map(of_item).collect())
            }
            Kind::Join(lists) => all(lists),
            Kind::Spread(inner) => Some(self.entries(&list.with(inner))),
            Kind::Branch(parts) if parts.len() == 3 => all(&parts[1..]),
            Kind::Object(fields)
                if list.code.first_field(NAME_KEYS).is_none() && list.code.field("description").is_none() =>
            {
                let of_field = |field: &'c Field| match &field.key {
                    Some(key) => {
                        vec![Entry { key: Some(list.with(key)), ..Entry::of(list.with(&field.value).resolved()) }]
                    }
                    None => self.entries(&list.with(&field.value)),
                };
                Some(fields.iter().flat_map(of_field).collect())
            }
            Kind::Name(_) => {
                let values = Some(list.assignments()).filter(|values| values.len() > 1)?;
                let values: Vec<Scoped> = values.into_iter().collect::<Option<_>>()?;
                // `tools = tools.filter(…)` adds nothing.
                let is_own =
                    |value: &&Scoped| Call::of(value).is_some_and(|call| call.receiver_name() == list.code.last_name());
                let added = |value: &Scoped<'c>| match Call::of(value).filter(|call| call.name == "append") {
                    // Go's `list = append(list, …)`.
                    Some(call) if call.receiver.is_none() => self.appended(&call, list.code.last_name()),
                    _ => self.entries(value),
                };
                Some(values.iter().filter(|value| !is_own(value)).flat_map(added).collect())
            }
            Kind::Call(..) => self.take_call_apart(&Call::of(list)?, list),
            _ => None,
        }
    }

    /// What `append` gives, without the list of this name.
    fn appended(&self, call: &Call<'c>, without: &str) -> Vec<Entry<'c>> {
        let entries = |(index, argument): (usize, &Scoped<'c>)| match argument.code.kind {
            _ if index == 0 && argument.code.last_name() == without => Vec::new(),
            Kind::Spread(_) => self.entries(argument),
            _ if index == 0 => self.entries(argument),
            _ => vec![Entry::of(argument.resolved())],
        };
        call.arguments.iter().enumerate().flat_map(entries).collect()
    }

    fn take_call_apart(&self, call: &Call<'c>, at: &Scoped<'c>) -> Option<Vec<Entry<'c>>> {
        let is_static = matches!(call.receiver_name(), "" | "Object" | "Array");
        match (&call.receiver, call.name) {
            (_, name) if is_static && VIEWS.contains(&name) => Some(self.entries(call.arguments.last()?)),
            // A `map` that renames tools defines them anew, and is read as a loop.
            (Some(list), name) if SELECTIONS.contains(&name) || name == "map" => Some(self.entries(list)),
            (None, "append") => Some(self.appended(call, " ")),
            (Some(list), "concat") => {
                Some([list].into_iter().chain(&call.arguments).flat_map(|part| self.entries(part)).collect())
            }
            _ => self.results(&at.with(call.callee).resolved()),
        }
    }

    /// The items of all that a function returns.
    pub(super) fn results(&self, function: &Scoped<'c>) -> Option<Vec<Entry<'c>>> {
        let Kind::Function(_) = function.code.kind else { return None };
        let inside = self.evaluator.step(function.code.span.len() / 4, || Some(function.entered()))?;
        let mut entries = Vec::new();
        function.code.each_local(&mut |code| {
            if let Kind::Return(result) = &code.kind {
                entries.extend(self.entries(&inside.with(result)));
            }
        });
        Some(entries).filter(|entries| !entries.is_empty())
    }

    /// For each item of a list, the values of a loop's variables.
    pub(super) fn rounds(&self, list: &Scoped<'c>, each: &'c Function) -> Vec<Vec<(&'c str, Entry<'c>)>> {
        let names = || each.parameters.iter().map(|parameter| &*parameter.name);
        let pick = |item: &Scoped<'c>, keys: &'c [(String, Span)]| -> Vec<_> {
            keys.iter().filter_map(|(key, _)| Some((&**key, Entry::of(item.member(key)?)))).collect()
        };
        let is_taken_apart = each.parameters.len() > 1;
        let round = |entry: Entry<'c>| match (&entry.value.code.kind, entry.key.clone()) {
            _ if !each.picked.is_empty() => pick(&entry.value, &each.picked),
            (_, key) if !each.picked_from_second.is_empty() => {
                let picked = key.iter().flat_map(|_| pick(&entry.value, &each.picked_from_second)).collect::<Vec<_>>();
                names().zip(key.map(Entry::of)).chain(picked).collect()
            }
            (_, Some(key)) if is_taken_apart => names().zip([Entry::of(key), entry]).collect(),
            (Kind::Array(parts), _) if is_taken_apart => {
                names().zip(parts.iter().map(|part| Entry::of(entry.value.with(part)))).collect()
            }
            // It is not known which of the variables gets what.
            _ if is_taken_apart && entry.is_whole_list => Vec::new(),
            _ => names().zip([entry]).collect(),
        };
        self.entries(list).into_iter().map(round).collect()
    }
}

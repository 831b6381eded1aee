//! A project's own functions around its SDK.

use super::{Reader, Surroundings, is_tool_name, mentions_tools};
use crate::syntax::source::code::{Code, Kind};
use crate::syntax::source::scope::Scoped;
use crate::syntax::source::{Hidden, sdk};
use crate::text::Span;
use crate::text::order::{distinct, grouped};

/// A call of a function of this file, from which a tool was read.
pub struct Followed<'c> {
    name: &'c str,
    callee: Span,
    function: Span,
}

/// How often the code has the name as a variable.
fn uses(code: &Code, name: &str) -> usize {
    let mut count = usize::from(matches!(&code.kind, Kind::Name(own) if own == name));
    code.each_child(&mut |child| count += uses(child, name));
    count
}

impl<'c> Reader<'_, 'c> {
    /// A function that hands its arguments on to an SDK is read once for each call of it.
    pub(super) fn visit_wrapper(&mut self, call: &Scoped<'c>, around: &Surroundings<'c>) {
        let may_name_one = call.code.arguments().iter().filter_map(Code::as_text).any(is_tool_name);
        let Some((function, inside)) = may_name_one.then(|| call.entered_call()).flatten() else { return };
        let mut registers = false;
        inside.code.each_local(&mut |code| {
            registers |= matches!(code.kind, Kind::Call(..))
                && mentions_tools(code.last_name())
                && !sdk::uses_a_tool(code.last_name());
        });
        if !registers || self.evaluator.step(inside.code.span.len() / 4, || Some(())).is_none() {
            return;
        }
        let taken = std::mem::take(&mut self.taken);
        self.is_in_wrapper = true;
        // The function's own visit tells what it leaves unknown.
        let told = (self.forwarded.len(), self.scan.gaps.len(), self.scan.swallowed_errors.len());
        function.body.iter().for_each(|code| self.visit(&inside.with(code), around));
        self.is_in_wrapper = false;
        self.forwarded.truncate(told.0);
        self.scan.gaps.truncate(told.1);
        self.scan.swallowed_errors.truncate(told.2);
        self.taken = taken;
    }

    pub(super) fn note_followed(&mut self, call: &Scoped<'c>) {
        if let Kind::Call(callee, _) = &call.code.kind
            && let Kind::Name(name) = &callee.kind
            && call.code.arguments().first().and_then(Code::as_text).is_some()
            && let Some((_, inside)) = call.entered_call()
        {
            self.followed.push(Followed { name, callee: callee.span, function: inside.code.span });
        }
    }

    /// A wrapper that lies inside a function, and whose every call was read, hides no tool.
    pub(super) fn close_wrappers(&mut self) {
        let mut outermost = Vec::new();
        self.module
            .code
            .each_local(&mut |code| outermost.extend(matches!(code.kind, Kind::Function(_)).then_some(code.span)));
        for ((name, function), calls) in grouped(self.followed.iter().map(|one| ((one.name, one.function), one.callee)))
        {
            let is_inner = outermost.iter().any(|outer| *outer != function && outer.contains(function));
            if is_inner && distinct(calls).len() == uses(self.module.code, name) {
                self.forwarded.retain(|one| !function.contains(one.gap.span) || one.gap.hides != Hidden::Written);
            }
        }
    }
}

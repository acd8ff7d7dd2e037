//! The words of a file, with the line that each is on.

use super::Fault;

/// A larger number is damage, not a length or an angle.
const MAX_MAGNITUDE: f64 = 1e9;
/// The most letters of a word that a message quotes.
const QUOTED_LETTERS: usize = 24;

#[derive(Clone, Copy)]
pub struct Words<'a> {
    rest: &'a str,
    line: usize,
}

/// Old programs end a file with zeros or Ctrl+Z, so those count too.
pub fn is_space(letter: char) -> bool {
    letter.is_whitespace() || letter.is_control()
}

pub fn is_comment(text: &str) -> bool {
    text.starts_with('#') || text.starts_with("//")
}

/// Also with a decimal comma, which exporters write on computers that are set to one.
pub fn number(word: &str) -> Option<f64> {
    let number: f64 = word.parse().or_else(|_| word.replace(',', ".").parse()).ok()?;
    (number.abs() <= MAX_MAGNITUDE).then_some(number)
}

pub fn quoted(word: &str) -> String {
    format!("\"{}\"", word.chars().take(QUOTED_LETTERS).collect::<String>())
}

impl<'a> Words<'a> {
    pub fn new(text: &'a str) -> Self {
        Self { rest: text, line: 1 }
    }

    /// The line of the last word that was read, from 1.
    pub fn line(&self) -> usize {
        self.line
    }

    pub fn rest(&self) -> &'a str {
        self.rest
    }

    /// Moves to the start of the next word. With none left, it returns false and stays on its line.
    fn skip_space(&mut self) -> bool {
        let mut ahead = self.rest.trim_start_matches(is_space);
        while is_comment(ahead) {
            ahead = ahead.trim_start_matches(|letter| letter != '\n').trim_start_matches(is_space);
        }
        if !ahead.is_empty() {
            self.line += self.advance(self.rest.len() - ahead.len()).matches('\n').count();
        }
        !ahead.is_empty()
    }

    fn advance(&mut self, length: usize) -> &'a str {
        let (passed, rest) = self.rest.split_at(length);
        self.rest = rest;
        passed
    }

    fn advance_until(&mut self, ends: impl Fn(char) -> bool) -> &'a str {
        self.advance(self.rest.find(ends).unwrap_or(self.rest.len()))
    }

    /// What is left of the line, up to a brace. It may hold spaces, or be empty.
    pub fn name(&mut self) -> &'a str {
        self.advance_until(|letter| letter == '\n' || letter == '{').trim_matches(is_space)
    }

    /// Passes these words, in any case, and a colon after them. Returns false, and passes nothing, if they are not next.
    pub fn skip_label(&mut self, label: &[&str]) -> bool {
        let mut ahead = *self;
        for word in label {
            ahead.skip_space();
            if !ahead.rest.get(..word.len()).is_some_and(|start| start.eq_ignore_ascii_case(word)) {
                return false;
            }
            ahead.advance(word.len());
        }
        ahead.rest = ahead.rest.trim_start_matches([' ', '\t', ':']);
        *self = ahead;
        true
    }

    /// Reads a word, which `read` must accept. `wanted` says what belongs there.
    pub fn expect<T>(&mut self, wanted: &str, read: impl FnOnce(&str) -> Option<T>) -> Result<T, Fault> {
        let word = self.next().unwrap_or_default();
        read(word).ok_or_else(|| self.misplaced(word, wanted))
    }

    /// The fault of the word that has just been read. One that ends the file has been cut.
    pub fn misplaced(mut self, word: &str, wanted: &str) -> Fault {
        let line = self.line;
        if self.skip_space() {
            Fault::damaged(line, &format!("has {} where {wanted} belongs", quoted(word)))
        } else {
            Fault::cut_short(line, "before its first frame")
        }
    }
}

impl<'a> Iterator for Words<'a> {
    type Item = &'a str;

    /// A brace is a word by itself.
    fn next(&mut self) -> Option<&'a str> {
        const BRACES: [char; 2] = ['{', '}'];
        if !self.skip_space() {
            return None;
        }
        if self.rest.starts_with(BRACES) {
            return Some(self.advance(1));
        }
        Some(self.advance_until(|letter| is_space(letter) || BRACES.contains(&letter)))
    }
}

//! Search boxes, and the lists that they filter. Enter takes the only match.

use eframe::egui::{self, Key, Response, Ui};

/// A shorter list needs no search box.
const SEARCH_FROM: usize = 12;

/// What a search box holds. The default matches everything.
#[derive(Default)]
pub struct Search {
    /// In lower case.
    pub wanted: String,
    is_entered: bool,
}

impl Search {
    /// `field` is the response of the box that has `text`.
    pub fn new(text: &str, field: &Response) -> Self {
        let is_entered = field.lost_focus() && field.ctx.input(|input| input.key_pressed(Key::Enter));
        Self { wanted: text.to_lowercase(), is_entered }
    }

    pub fn matches(&self, label: &str) -> bool {
        label.to_lowercase().contains(&self.wanted)
    }

    /// In the frame in which Enter is pressed: the only item that matches, or the only one that was typed in full.
    pub fn taken<T, Label: AsRef<str>>(&self, items: impl IntoIterator<Item = (T, Label)>) -> Option<T> {
        if !self.is_entered || self.wanted.is_empty() {
            return None;
        }
        let mut found: Vec<_> = items.into_iter().filter(|(_, label)| self.matches(label.as_ref())).collect();
        if found.len() > 1 {
            found.retain(|(_, label)| label.as_ref().to_lowercase() == self.wanted);
        }
        let (item, _) = found.pop()?;
        found.is_empty().then_some(item)
    }
}

/// The search box at the top of a list that has dropped down.
pub fn search_ui(ui: &mut Ui, hint: &str) -> Search {
    let mut text: String = ui.data(|data| data.get_temp(ui.scope_id())).unwrap_or_default();
    let field = ui.add(egui::TextEdit::singleline(&mut text).hint_text(hint));
    let search = Search::new(&text, &field);
    field.request_focus();
    ui.data_mut(|data| data.insert_temp(ui.scope_id(), text));
    search
}

/// The contents of a list that has dropped down, with a search box if it is long. Closes it when one is chosen, and
/// returns that one's place.
pub fn options_ui(ui: &mut Ui, options: &[String], selected: &str) -> Option<usize> {
    let search = if options.len() < SEARCH_FROM { Search::default() } else { search_ui(ui, "Search") };
    let mut chosen = search.taken(options.iter().enumerate());
    for (index, option) in options.iter().enumerate().filter(|(_, option)| search.matches(option)) {
        if ui.selectable_label(option == selected, option).clicked() {
            chosen = Some(index);
        }
    }
    if chosen.is_some() {
        ui.close();
    }
    chosen
}

//! JSON as people type it, and errors that say where it is wrong.

mod lenient;
mod outline;
mod syntax;
mod typed;
mod values;

pub use self::lenient::fold;
pub use self::outline::lines_of;
pub use self::syntax::{has_comments, read_json};
pub use self::typed::{decode, unescaped_path};
pub use self::values::read_values;

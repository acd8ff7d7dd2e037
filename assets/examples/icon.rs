//! Prints the app icon as a PAM picture of the size that is given.

use std::error::Error;
use std::io::Write;

fn main() -> Result<(), Box<dyn Error>> {
    let size = std::env::args().nth(1).ok_or("usage: icon SIZE")?.parse()?;
    let mut out = std::io::stdout().lock();
    write!(out, "P7\nWIDTH {size}\nHEIGHT {size}\nDEPTH 4\nMAXVAL 255\nTUPLTYPE RGB_ALPHA\nENDHDR\n")?;
    out.write_all(&rigsmith_assets::icon(size))?;
    Ok(out.flush()?)
}

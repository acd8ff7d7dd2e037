//! An MP4, made by the user's ffmpeg from raw frames on its standard input.

use std::io::{self, Read, Write};
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::thread::JoinHandle;

use image::RgbaImage;
use rigsmith_core::internal::error::{Result, fault};
use rigsmith_core::{Error, ErrorKind};

/// What every player plays: even sides, and 4:2:0 in the colours of HD video.
const FILTERS: &str = "pad=ceil(iw/2)*2:ceil(ih/2)*2,scale=out_color_matrix=bt709,format=yuv420p";
/// ffmpeg chooses H.264 if it was built with it. `-q:v` sets the quality of the codec that it falls back on.
const ENCODING: &str = "-q:v 2 -colorspace bt709 -color_primaries bt709 -color_trc iec61966-2-1 -movflags +faststart";

pub struct Mp4 {
    ffmpeg: Child,
    /// Reads what ffmpeg says, which would otherwise fill its pipe and stop it.
    complaints: Option<JoinHandle<String>>,
}

fn ffmpeg() -> Command {
    let mut command = Command::new("ffmpeg");
    command.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::piped());
    #[cfg(windows)]
    {
        const CREATE_NO_WINDOW: u32 = 0x0800_0000;
        std::os::windows::process::CommandExt::creation_flags(&mut command, CREATE_NO_WINDOW);
    }
    command
}

impl Mp4 {
    pub fn is_available() -> bool {
        let name = format!("ffmpeg{}", std::env::consts::EXE_SUFFIX);
        std::env::split_paths(&std::env::var_os("PATH").unwrap_or_default()).any(|folder| folder.join(&name).is_file())
    }

    /// `path` is absolute, so that ffmpeg takes it for neither an option nor a protocol.
    pub fn new(path: &Path, [width, height]: [u32; 2], fps: u32) -> Result<Self> {
        let input = format!("-loglevel error -f rawvideo -pix_fmt rgba -s {width}x{height} -framerate {fps} -i -");
        let mut command = ffmpeg();
        command.args(input.split(' ')).args(["-vf", FILTERS]).args(ENCODING.split(' ')).arg(path);
        let mut ffmpeg = command.spawn().map_err(|error| {
            let cause = match error.kind() {
                io::ErrorKind::NotFound => "an MP4 needs ffmpeg, which is not on the PATH".to_owned(),
                _ => format!("an MP4 needs ffmpeg, which cannot be started ({error})"),
            };
            fault(ErrorKind::NotFound, cause, "Install ffmpeg, or write a .gif or numbered .png files.")
        })?;
        let complaints = ffmpeg.stderr.take().map(|mut pipe| {
            std::thread::spawn(move || {
                let mut bytes = Vec::new();
                _ = pipe.read_to_end(&mut bytes);
                String::from_utf8_lossy(&bytes).into_owned()
            })
        });
        Ok(Self { ffmpeg, complaints })
    }

    pub fn add(&mut self, picture: &RgbaImage) -> Result<()> {
        match self.ffmpeg.stdin.as_mut().map(|frames| frames.write_all(picture)) {
            Some(Ok(())) => Ok(()),
            _ => Err(self.failure()),
        }
    }

    pub fn finish(mut self) -> Result<()> {
        // Waiting closes its input, which ends the video.
        if self.ffmpeg.wait().is_ok_and(|status| status.success()) { Ok(()) } else { Err(self.failure()) }
    }

    fn failure(&mut self) -> Error {
        let status = self.ffmpeg.wait().map_or_else(|error| error.to_string(), |status| status.to_string());
        let said = self.complaints.take().and_then(|reader| reader.join().ok()).unwrap_or_default();
        let reason = said.lines().find(|line| !line.trim().is_empty()).unwrap_or(&status);
        let mend = "Any earlier file is unchanged. Check ffmpeg and the free space, or write a .gif.";
        fault(ErrorKind::Io, format!("ffmpeg failed ({reason})"), mend)
    }
}

impl Drop for Mp4 {
    fn drop(&mut self) {
        _ = self.ffmpeg.kill();
        _ = self.ffmpeg.wait();
    }
}

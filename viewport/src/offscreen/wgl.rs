//! Windows: a context on a window that is never shown, since WGL finds the driver by a window.

use std::num::{NonZeroIsize, NonZeroU32};
use std::ptr::{null, null_mut};

use glutin::config::ConfigTemplateBuilder;
use glutin::context::{ContextApi, ContextAttributesBuilder, NotCurrentGlContext, PossiblyCurrentContext, Version};
use glutin::display::{Display, DisplayApiPreference, GlDisplay};
use glutin::surface::{Surface, SurfaceAttributesBuilder, WindowSurface};
use raw_window_handle::{RawWindowHandle, Win32WindowHandle, WindowsDisplayHandle};
use windows_sys::Win32::System::LibraryLoader::GetModuleHandleW;
use windows_sys::Win32::UI::WindowsAndMessaging::{CreateWindowExW, DestroyWindow, WS_POPUP};

use super::{Offscreen, Refusal};

/// Each part is dropped before the one that it was made from.
pub struct Context {
    _context: PossiblyCurrentContext,
    _surface: Surface<WindowSurface>,
    _window: HiddenWindow,
}

pub fn open() -> Result<Offscreen, Refusal> {
    let window = HiddenWindow::new()?;
    let handle = RawWindowHandle::Win32(window.0);
    let template = ConfigTemplateBuilder::new().compatible_with_native_window(handle).build();
    let api = ContextApi::OpenGl(Some(Version::new(3, 3)));
    let attributes = ContextAttributesBuilder::new().with_context_api(api).build(Some(handle));
    let one_pixel = SurfaceAttributesBuilder::<WindowSurface>::new().build(handle, NonZeroU32::MIN, NonZeroU32::MIN);
    // SAFETY: the window outlives all that is made from it, and the context is current before its functions are loaded.
    unsafe {
        let display = Display::new(WindowsDisplayHandle::new().into(), DisplayApiPreference::Wgl(Some(handle)))?;
        let config = display.find_configs(template)?.next().ok_or("it has no configuration")?;
        let context = display.create_context(&config, &attributes)?;
        let surface = display.create_window_surface(&config, &one_pixel)?;
        let context = context.make_current(&surface)?;
        Offscreen::on(Context { _context: context, _surface: surface, _window: window }, &display)
    }
}

/// Not winit's, which allows a program one event loop, and the editor has it.
struct HiddenWindow(Win32WindowHandle);

impl HiddenWindow {
    fn new() -> std::io::Result<Self> {
        // SAFETY: STATIC is a class of the system's own, and each null stands for something optional.
        let (program, window) = unsafe {
            let program = GetModuleHandleW(null());
            let class = windows_sys::w!("STATIC");
            (program, CreateWindowExW(0, class, null(), WS_POPUP, 0, 0, 1, 1, null_mut(), null_mut(), program, null()))
        };
        let window = NonZeroIsize::new(window as isize).ok_or_else(std::io::Error::last_os_error)?;
        let mut handle = Win32WindowHandle::new(window);
        handle.hinstance = NonZeroIsize::new(program as isize);
        Ok(Self(handle))
    }
}

impl Drop for HiddenWindow {
    fn drop(&mut self) {
        // SAFETY: the window is ours, and this is the thread that made it.
        unsafe { DestroyWindow(self.0.hwnd.get() as _) };
    }
}

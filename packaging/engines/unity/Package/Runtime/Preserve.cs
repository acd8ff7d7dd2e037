// Unity reads no link.xml inside a package. This keeps IL2CPP's linker from stripping what only the native library
// uses: the binding's callbacks, which are static and marked MonoPInvokeCallback, and the fields of its structs.
[assembly: UnityEngine.Scripting.Preserve]

// Rust's standard library takes random bytes from bcryptprimitives.dll, which Windows 10 has and Wine 8 lacks.
// This stands in for it under Wine, and is never shipped.

#include <windows.h>

#include <ntsecapi.h>

__declspec(dllexport) BOOL WINAPI ProcessPrng(BYTE *bytes, SIZE_T count) {
    return RtlGenRandom(bytes, (ULONG)count);
}

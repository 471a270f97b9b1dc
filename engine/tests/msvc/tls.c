// What Visual Studio's C library gives to a program with thread-local variables, and Wine's does not.
#include <windows.h>

#pragma section(".tls$A", read, write)
#pragma section(".tls$Z", read, write)
__declspec(allocate(".tls$A")) static char first;
__declspec(allocate(".tls$Z")) static char last;

unsigned long _tls_index;
const IMAGE_TLS_DIRECTORY64 _tls_used = {(ULONGLONG)&first, (ULONGLONG)&last, (ULONGLONG)&_tls_index};

// What Visual Studio's C library gives to a program with thread-local variables, and Wine's does not.
#include <windows.h>

// The linker sorts sections by name, and the variables go between these two, in ".tls$".
#pragma section(".tls", read, write)
#pragma section(".tls$ZZZ", read, write)
__declspec(allocate(".tls")) static char first;
__declspec(allocate(".tls$ZZZ")) static char last;

unsigned long _tls_index;
const IMAGE_TLS_DIRECTORY64 _tls_used = {(ULONGLONG)&first, (ULONGLONG)&last, (ULONGLONG)&_tls_index};

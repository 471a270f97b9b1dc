# A toolchain file for clang-cl on Linux. The code has Visual Studio's ABI, and Wine's headers and import libraries
# stand in for the Windows SDK. tools/windows sets INCLUDE, LIB and CL, as a developer's prompt would.
set(CMAKE_SYSTEM_NAME Windows)
set(CMAKE_SYSTEM_PROCESSOR AMD64)
set(CMAKE_CROSSCOMPILING_EMULATOR wine)
set(CMAKE_C_COMPILER clang-cl)
set(CMAKE_LINKER lld-link)
set(CMAKE_AR llvm-lib)
set(CMAKE_RC_COMPILER llvm-rc)
set(CMAKE_MT llvm-mt)
set(CMAKE_C_STANDARD_LIBRARIES "libucrtbase.a libwinecrt0.a libkernel32.a libntdll.a tls.obj" CACHE STRING "")
set(CMAKE_EXE_LINKER_FLAGS_INIT "/nodefaultlib /manifest:no /entry:mainCRTStartup")
set(CMAKE_SHARED_LINKER_FLAGS_INIT "/nodefaultlib /manifest:no /entry:DllMainCRTStartup")

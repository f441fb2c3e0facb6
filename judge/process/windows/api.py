"""The parts of the Windows API that the judge calls."""

import ctypes
import sys
from ctypes import POINTER, c_int64, c_size_t, c_uint64, c_void_p
from ctypes.wintypes import BOOL, DWORD, HANDLE, LPCWSTR, UINT
from typing import Any

assert sys.platform == "win32"

CREATE_SUSPENDED = 0x4
PROCESS_ID_LIST, EXTENDED_LIMITS = 3, 9
DIE_ON_UNHANDLED_EXCEPTION, KILL_ON_JOB_CLOSE = 0x400, 0x2000
QUERY_READ_AND_WAIT = 0x400 | 0x10 | 0x100000
NO_ERROR_DIALOGS = 0x8003
WAIT_TIMEOUT = 0x102
NAME_OR_WRITE = 0x1 | 0x10
INVALID_HANDLE = c_void_p(-1).value
TICKS_PER_SECOND = 10**7
MOST_PROCESSES = 256

_kernel = ctypes.WinDLL("kernel32", use_last_error=True)


def _function(name: str, result: Any, *arguments: Any, library: Any = _kernel) -> Any:
    function = getattr(library, name)
    function.restype, function.argtypes = result, arguments
    return function


CloseHandle = _function("CloseHandle", BOOL, HANDLE)
OpenProcess = _function("OpenProcess", HANDLE, DWORD, BOOL, DWORD)
SetErrorMode = _function("SetErrorMode", UINT, UINT)
WaitForSingleObject = _function("WaitForSingleObject", DWORD, HANDLE, DWORD)
CreateMutex = _function("CreateMutexW", HANDLE, c_void_p, BOOL, LPCWSTR)
FindFirstChangeNotification = _function(
    "FindFirstChangeNotificationW", HANDLE, LPCWSTR, BOOL, DWORD
)
FindNextChangeNotification = _function("FindNextChangeNotification", BOOL, HANDLE)
CreateJobObject = _function("CreateJobObjectW", HANDLE, c_void_p, LPCWSTR)
AssignProcessToJobObject = _function("AssignProcessToJobObject", BOOL, HANDLE, HANDLE)
TerminateJobObject = _function("TerminateJobObject", BOOL, HANDLE, UINT)
ResumeProcess = _function("NtResumeProcess", DWORD, HANDLE, library=ctypes.WinDLL("ntdll"))
_set_job = _function("SetInformationJobObject", BOOL, HANDLE, DWORD, c_void_p, DWORD)
_query_job = _function("QueryInformationJobObject", BOOL, HANDLE, DWORD, c_void_p, DWORD, c_void_p)
_times = _function("GetProcessTimes", BOOL, HANDLE, *[POINTER(c_int64)] * 4)
_memory = _function("K32GetProcessMemoryInfo", BOOL, HANDLE, c_void_p, DWORD)


class BasicLimits(ctypes.Structure):
    _fields_ = (
        ("time_limits", c_int64 * 2),
        ("flags", DWORD),
        ("working_set", c_size_t * 2),
        ("active_processes", DWORD),
        ("affinity", c_size_t),
        ("priorities", DWORD * 2),
    )


class ExtendedLimits(ctypes.Structure):
    _fields_ = (("basic", BasicLimits), ("io", c_uint64 * 6), ("memory", c_size_t * 4))


class ProcessIds(ctypes.Structure):
    _fields_ = (("assigned", DWORD), ("listed", DWORD), ("ids", c_size_t * MOST_PROCESSES))


class MemoryCounters(ctypes.Structure):
    _fields_ = (("size", DWORD), ("faults", DWORD), ("peak", c_size_t), ("others", c_size_t * 7))


def checked(result: int) -> int:
    if not result:
        raise ctypes.WinError(ctypes.get_last_error())
    return result


def new_job_object() -> int:
    """Its processes end when its handle closes, as that does when the judge is killed."""
    handle, limits = checked(CreateJobObject(None, None)), ExtendedLimits()
    limits.basic.flags = KILL_ON_JOB_CLOSE | DIE_ON_UNHANDLED_EXCEPTION
    checked(_set_job(handle, EXTENDED_LIMITS, ctypes.byref(limits), ctypes.sizeof(limits)))
    return handle


def process_ids(job_object: int) -> list[int]:
    found = ProcessIds()
    _query_job(job_object, PROCESS_ID_LIST, ctypes.byref(found), ctypes.sizeof(found), None)
    return list(found.ids[: found.listed])


def cpu_seconds(process: int) -> float:
    created, ended, kernel, user = (c_int64() for _ in range(4))
    _times(process, created, ended, kernel, user)
    return (kernel.value + user.value) / TICKS_PER_SECOND


def peak_bytes(process: int) -> int:
    counters = MemoryCounters()
    _memory(process, ctypes.byref(counters), ctypes.sizeof(counters))
    return int(counters.peak)

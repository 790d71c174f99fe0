//! A job object: one child and all that it starts.

use std::io;
use std::os::windows::io::{AsRawHandle, FromRawHandle, OwnedHandle, RawHandle};
use std::ptr::{null, null_mut};

use windows_sys::Win32::System::JobObjects::{
    AssignProcessToJobObject, CreateJobObjectW, JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION,
    JOB_OBJECT_LIMIT_JOB_MEMORY, JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE,
    JOBOBJECT_EXTENDED_LIMIT_INFORMATION as Limits, JobObjectBasicProcessIdList,
    JobObjectExtendedLimitInformation as LIMITS, QueryInformationJobObject,
    SetInformationJobObject, TerminateJobObject,
};

use super::activity;
use crate::clock::Usage;
use crate::limits::backstop;
use crate::{Activity, Excess, Failure};

#[link(name = "ntdll")]
unsafe extern "system" {
    /// The standard library does not give out the thread handle that `ResumeThread` needs.
    fn NtResumeProcess(process: RawHandle) -> i32;
}

pub(crate) struct Job {
    handle: OwnedHandle,
    memory: Option<u64>,
}

fn check(succeeded: bool) -> io::Result<()> {
    succeeded.then_some(()).ok_or_else(io::Error::last_os_error)
}

impl Job {
    pub fn new(memory: Option<u64>) -> io::Result<Self> {
        // SAFETY: both arguments may be null, and a handle that is not null has no other owner.
        let handle = unsafe {
            let handle = CreateJobObjectW(null(), null());
            check(!handle.is_null())?;
            OwnedHandle::from_raw_handle(handle)
        };
        let mut limits = Limits::default();
        // A crash must end the bot, not open a dialog.
        limits.BasicLimitInformation.LimitFlags =
            JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE | JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION;
        if let Some(limit) = memory {
            limits.BasicLimitInformation.LimitFlags |= JOB_OBJECT_LIMIT_JOB_MEMORY;
            limits.JobMemoryLimit = backstop(limit).try_into().unwrap_or(usize::MAX);
        }
        let (job, size) = (handle.as_raw_handle(), size_of::<Limits>() as u32);
        let from = (&raw const limits).cast();
        // SAFETY: the structure and its size are those of this class of information.
        check(unsafe { SetInformationJobObject(job, LIMITS, from, size) } != 0)?;
        Ok(Self { handle, memory })
    }

    /// Takes in a child that was created suspended, so that nothing it starts is missed.
    pub fn adopt_and_resume(&self, child: &std::process::Child) -> io::Result<()> {
        let (job, process) = (self.handle.as_raw_handle(), child.as_raw_handle());
        // SAFETY: both handles are open.
        check(unsafe { AssignProcessToJobObject(job, process) } != 0)?;
        // SAFETY: the handle is open.
        match unsafe { NtResumeProcess(process) } {
            0.. => Ok(()),
            status => Err(io::Error::other(format!(
                "cannot resume a bot: status {status:#X}"
            ))),
        }
    }

    pub fn terminate(&self) {
        // SAFETY: the handle is open.
        unsafe { TerminateJobObject(self.handle.as_raw_handle(), 1) };
    }

    /// Windows does not say how long a thread queued for a core, so the clock is the wall's.
    pub fn sample(&mut self) -> Result<Usage, Failure> {
        self.check_limits().map(|()| Usage::default())
    }

    pub fn check_limits(&mut self) -> Result<(), Failure> {
        let Some(limit) = self.memory else {
            return Ok(());
        };
        let mut limits = Limits::default();
        let (job, size) = (self.handle.as_raw_handle(), size_of::<Limits>() as u32);
        let into = (&raw mut limits).cast();
        // SAFETY: the structure and its size are those of this class of information.
        check(unsafe { QueryInformationJobObject(job, LIMITS, into, size, null_mut()) } != 0)
            .map_err(Failure::Referee)?;
        match limits.PeakJobMemoryUsed as u64 {
            used if used > limit => Err(Failure::Resources(Excess::MemoryUsed { used, limit })),
            _ => Ok(()),
        }
    }

    pub fn refusal(&self) -> Option<Excess> {
        None
    }

    pub fn activity(&self) -> Activity {
        activity::of(&self.processes())
    }

    /// The ids of the first few processes in the job.
    fn processes(&self) -> Vec<usize> {
        /// `JOBOBJECT_BASIC_PROCESS_ID_LIST`, with room for more than one id.
        #[repr(C)]
        #[derive(Default)]
        struct List {
            assigned: u32,
            listed: u32,
            ids: [usize; 32],
        }
        let mut list = List::default();
        let (job, size) = (self.handle.as_raw_handle(), size_of::<List>() as u32);
        let into = (&raw mut list).cast();
        // SAFETY: the structure and its size are those of this class of information.
        unsafe {
            QueryInformationJobObject(job, JobObjectBasicProcessIdList, into, size, null_mut())
        };
        list.ids.into_iter().take(list.listed as usize).collect()
    }
}

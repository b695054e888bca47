/* The calls that tasks make on jobs. They are weak, so that a program which makes no job links none
 * of the code that plans one. A program that makes a job has them, since they share a file with
 * parrun_job_create. */
#ifndef PARRUN_TASK_JOBS_H
#define PARRUN_TASK_JOBS_H

#include "core/object.h"

#include <parrun/job.h>

#pragma weak parrun_cancel
#pragma weak parrun_job_error
#pragma weak parrun_job_needs_host
#pragma weak parrun_submit_then
#pragma weak parrun_wait

#endif

<abi-corpus version='2.1' soname='libparrun.so.0'>
  <elf-function-symbols>
    <elf-symbol name='parrun_aggregate' version='PARRUN_0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='parrun_backend_pthread' version='PARRUN_0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='parrun_backend_vulkan' version='PARRUN_0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='parrun_buffer_acquire' version='PARRUN_0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='parrun_buffer_create' version='PARRUN_0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='parrun_buffer_destroy' version='PARRUN_0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='parrun_buffer_is_zero_copy' version='PARRUN_0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='parrun_buffer_release' version='PARRUN_0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='parrun_buffer_size' version='PARRUN_0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='parrun_buffer_wrap' version='PARRUN_0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='parrun_cancel' version='PARRUN_0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='parrun_close' version='PARRUN_0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='parrun_context_device_failure' version='PARRUN_0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='parrun_context_get_chosen_device' version='PARRUN_0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='parrun_context_get_device' version='PARRUN_0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='parrun_context_get_memory_use' version='PARRUN_0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='parrun_context_isa' version='PARRUN_0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='parrun_context_save_calibration' version='PARRUN_0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='parrun_context_threads' version='PARRUN_0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='parrun_copy' version='PARRUN_0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='parrun_feature_name' version='PARRUN_0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='parrun_fft' version='PARRUN_0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='parrun_for' version='PARRUN_0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='parrun_gather' version='PARRUN_0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='parrun_get_constant' version='PARRUN_0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='parrun_get_layout' version='PARRUN_0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='parrun_graph_add_call' version='PARRUN_0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='parrun_graph_add_edge' version='PARRUN_0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='parrun_graph_add_job' version='PARRUN_0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='parrun_graph_create' version='PARRUN_0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='parrun_graph_destroy' version='PARRUN_0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='parrun_graph_prepare' version='PARRUN_0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='parrun_graph_run' version='PARRUN_0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='parrun_graph_submit' version='PARRUN_0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='parrun_graph_task' version='PARRUN_0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='parrun_histogram' version='PARRUN_0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='parrun_histogram_edge' version='PARRUN_0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='parrun_image' version='PARRUN_0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='parrun_image_check' version='PARRUN_0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='parrun_isa_name' version='PARRUN_0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='parrun_job_calibrate' version='PARRUN_0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='parrun_job_create' version='PARRUN_0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='parrun_job_destroy' version='PARRUN_0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='parrun_job_error' version='PARRUN_0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='parrun_job_expect' version='PARRUN_0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='parrun_job_get_estimate' version='PARRUN_0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='parrun_job_get_fd' version='PARRUN_0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='parrun_job_get_scratch_use' version='PARRUN_0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='parrun_job_get_step' version='PARRUN_0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='parrun_job_rewind' version='PARRUN_0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='parrun_job_set_timed' version='PARRUN_0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='parrun_join' version='PARRUN_0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='parrun_kernel_create' version='PARRUN_0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='parrun_kernel_destroy' version='PARRUN_0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='parrun_launch' version='PARRUN_0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='parrun_launch_query' version='PARRUN_0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='parrun_launch_static' version='PARRUN_0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='parrun_loop' version='PARRUN_0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='parrun_matmul' version='PARRUN_0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='parrun_matvec' version='PARRUN_0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='parrun_open' version='PARRUN_0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='parrun_open_with' version='PARRUN_0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='parrun_pipeline_start' version='PARRUN_0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='parrun_prepare' version='PARRUN_0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='parrun_quantile' version='PARRUN_0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='parrun_query_check' version='PARRUN_0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='parrun_query_create' version='PARRUN_0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='parrun_query_destroy' version='PARRUN_0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='parrun_query_get_info' version='PARRUN_0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='parrun_query_is_full' version='PARRUN_0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='parrun_query_literal' version='PARRUN_0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='parrun_reduce' version='PARRUN_0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='parrun_reduce_by_key' version='PARRUN_0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='parrun_result_get_number' version='PARRUN_0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='parrun_result_merge' version='PARRUN_0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='parrun_run' version='PARRUN_0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='parrun_scan' version='PARRUN_0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='parrun_scatter' version='PARRUN_0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='parrun_select' version='PARRUN_0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='parrun_sort' version='PARRUN_0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='parrun_spawn' version='PARRUN_0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='parrun_spectrogram' version='PARRUN_0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='parrun_spectrum' version='PARRUN_0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='parrun_spectrum_segments' version='PARRUN_0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='parrun_status_text' version='PARRUN_0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='parrun_submit' version='PARRUN_0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='parrun_task_cancel' version='PARRUN_0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='parrun_task_cause' version='PARRUN_0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='parrun_task_create_group' version='PARRUN_0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='parrun_task_data' version='PARRUN_0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='parrun_task_destroy' version='PARRUN_0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='parrun_task_error' version='PARRUN_0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='parrun_task_fail' version='PARRUN_0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='parrun_task_input' version='PARRUN_0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='parrun_task_is_stopping' version='PARRUN_0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='parrun_task_start' version='PARRUN_0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='parrun_task_wait' version='PARRUN_0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='parrun_transpose' version='PARRUN_0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='parrun_type_name' version='PARRUN_0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='parrun_type_named' version='PARRUN_0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='parrun_type_size' version='PARRUN_0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='parrun_version' version='PARRUN_0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='parrun_wait' version='PARRUN_0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='parrun_window' version='PARRUN_0' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
  </elf-function-symbols>
  <abi-instr address-size='64' path='backends/pthread/backend.c' language='LANG_C99'>
    <function-decl name='parrun_backend_pthread' mangled-name='parrun_backend_pthread' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='parrun_backend_pthread@@PARRUN_0'>
      <return type-id='afad71c7'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='backends/vulkan/backend.c' language='LANG_C99'>
    <function-decl name='parrun_backend_vulkan' mangled-name='parrun_backend_vulkan' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='parrun_backend_vulkan@@PARRUN_0'>
      <return type-id='afad71c7'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='lib/core/buffer.c' language='LANG_C99'>
    <enum-decl name='parrun_access' id='7a4656ef'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='PARRUN_READ' value='1'/>
      <enumerator name='PARRUN_WRITE' value='2'/>
      <enumerator name='PARRUN_READ_WRITE' value='3'/>
    </enum-decl>
    <enum-decl name='parrun_status' id='5078d903'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='PARRUN_OK' value='0'/>
      <enumerator name='PARRUN_PENDING' value='1'/>
      <enumerator name='PARRUN_CANCELLED' value='2'/>
      <enumerator name='PARRUN_INVALID' value='3'/>
      <enumerator name='PARRUN_BUSY' value='4'/>
      <enumerator name='PARRUN_NO_MEMORY' value='5'/>
      <enumerator name='PARRUN_NO_DEVICE_MEMORY' value='6'/>
      <enumerator name='PARRUN_UNSUPPORTED' value='7'/>
      <enumerator name='PARRUN_DEVICE_LOST' value='8'/>
      <enumerator name='PARRUN_SYSTEM' value='9'/>
      <enumerator name='PARRUN_FORKED' value='10'/>
      <enumerator name='PARRUN_BAD_QUERY' value='11'/>
      <enumerator name='PARRUN_FAILED' value='12'/>
      <enumerator name='PARRUN_END' value='13'/>
    </enum-decl>
    <type-decl name='int' size-in-bits='32' id='95e97e5e'/>
    <typedef-decl name='__uint32_t' type-id='f0981eeb' id='62f1140c'/>
    <typedef-decl name='parrun_access' type-id='7a4656ef' id='70a8bf93'/>
    <typedef-decl name='parrun_buffer' type-id='a92a9748' id='474c7ce3'/>
    <typedef-decl name='parrun_context' type-id='774efb69' id='1212ee84'/>
    <typedef-decl name='parrun_status' type-id='5078d903' id='d7532bf7'/>
    <typedef-decl name='size_t' type-id='f0981eec' id='b59d7dce'/>
    <typedef-decl name='uint32_t' type-id='62f1140c' id='8f92235e'/>
    <type-decl name='unnamed-enum-underlying-type-32' is-anonymous='yes' size-in-bits='32' alignment-in-bits='32' id='9cac1fee'/>
    <type-decl name='unsigned int' size-in-bits='32' id='f0981eeb'/>
    <type-decl name='unsigned long int' size-in-bits='64' id='f0981eec'/>
    <qualified-type-def type-id='474c7ce3' const='yes' id='f1912a33'/>
    <pointer-type-def type-id='f1912a33' size-in-bits='64' id='6085455b'/>
    <pointer-type-def type-id='474c7ce3' size-in-bits='64' id='f5d5daae'/>
    <pointer-type-def type-id='f5d5daae' size-in-bits='64' id='83a6fdcc'/>
    <pointer-type-def type-id='1212ee84' size-in-bits='64' id='3eabdf81'/>
    <pointer-type-def type-id='48b5725f' size-in-bits='64' id='eaa32e2f'/>
    <pointer-type-def type-id='eaa32e2f' size-in-bits='64' id='63e171df'/>
    <type-decl name='void' id='48b5725f'/>
    <class-decl name='parrun_buffer' is-struct='yes' visibility='default' is-declaration-only='yes' id='a92a9748'/>
    <class-decl name='parrun_context' is-struct='yes' visibility='default' is-declaration-only='yes' id='774efb69'/>
    <function-decl name='parrun_buffer_create' mangled-name='parrun_buffer_create' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='parrun_buffer_create@@PARRUN_0'>
      <parameter type-id='3eabdf81'/>
      <parameter type-id='b59d7dce'/>
      <parameter type-id='8f92235e'/>
      <parameter type-id='83a6fdcc'/>
      <return type-id='d7532bf7'/>
    </function-decl>
    <function-decl name='parrun_buffer_wrap' mangled-name='parrun_buffer_wrap' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='parrun_buffer_wrap@@PARRUN_0'>
      <parameter type-id='3eabdf81'/>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='b59d7dce'/>
      <parameter type-id='8f92235e'/>
      <parameter type-id='83a6fdcc'/>
      <return type-id='d7532bf7'/>
    </function-decl>
    <function-decl name='parrun_buffer_destroy' mangled-name='parrun_buffer_destroy' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='parrun_buffer_destroy@@PARRUN_0'>
      <parameter type-id='f5d5daae'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='parrun_buffer_size' mangled-name='parrun_buffer_size' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='parrun_buffer_size@@PARRUN_0'>
      <parameter type-id='6085455b'/>
      <return type-id='b59d7dce'/>
    </function-decl>
    <function-decl name='parrun_buffer_is_zero_copy' mangled-name='parrun_buffer_is_zero_copy' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='parrun_buffer_is_zero_copy@@PARRUN_0'>
      <parameter type-id='6085455b'/>
      <return type-id='95e97e5e'/>
    </function-decl>
    <function-decl name='parrun_buffer_acquire' mangled-name='parrun_buffer_acquire' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='parrun_buffer_acquire@@PARRUN_0'>
      <parameter type-id='f5d5daae'/>
      <parameter type-id='70a8bf93'/>
      <parameter type-id='63e171df'/>
      <return type-id='d7532bf7'/>
    </function-decl>
    <function-decl name='parrun_buffer_release' mangled-name='parrun_buffer_release' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='parrun_buffer_release@@PARRUN_0'>
      <parameter type-id='f5d5daae'/>
      <return type-id='d7532bf7'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='lib/core/calibrate.c' language='LANG_C99'>
    <typedef-decl name='parrun_job' type-id='b44c8711' id='79303f94'/>
    <pointer-type-def type-id='79303f94' size-in-bits='64' id='cfec5a39'/>
    <class-decl name='parrun_job' is-struct='yes' visibility='default' is-declaration-only='yes' id='b44c8711'/>
    <function-decl name='parrun_job_calibrate' mangled-name='parrun_job_calibrate' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='parrun_job_calibrate@@PARRUN_0'>
      <parameter type-id='cfec5a39'/>
      <return type-id='d7532bf7'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='lib/core/context.c' language='LANG_C99'>
    <type-decl name='char' size-in-bits='8' id='a84c031d'/>
    <array-type-def dimensions='1' type-id='a84c031d' size-in-bits='2048' id='d1617432'>
      <subrange length='256' type-id='f0981eec' id='36e5b9fa'/>
    </array-type-def>
    <array-type-def dimensions='1' type-id='a84c031d' size-in-bits='256' id='16dc656a'>
      <subrange length='32' type-id='f0981eec' id='ae5bde82'/>
    </array-type-def>
    <enum-decl name='parrun_isa' id='d335ea90'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='PARRUN_ISA_BEST' value='0'/>
      <enumerator name='PARRUN_ISA_PLAIN' value='1'/>
      <enumerator name='PARRUN_ISA_SSE2' value='2'/>
      <enumerator name='PARRUN_ISA_AVX2' value='3'/>
      <enumerator name='PARRUN_ISA_AVX512' value='4'/>
      <enumerator name='PARRUN_ISA_NEON' value='5'/>
    </enum-decl>
    <array-type-def dimensions='1' type-id='f7d94aec' size-in-bits='512' id='418bd93e'>
      <subrange length='8' type-id='f0981eec' id='56e0c0b1'/>
    </array-type-def>
    <class-decl name='parrun_backend' size-in-bits='1088' is-struct='yes' visibility='default' id='dd3bd622'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='size' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='version' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='code_form' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='96'>
        <var-decl name='reserved' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='name' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='scheduler' type-id='c096ca18' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='open' type-id='9ce312d2' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='probe' type-id='95567294' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='384'>
        <var-decl name='start' type-id='a8ca4b8c' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='448'>
        <var-decl name='close' type-id='b7f9d8e6' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='512'>
        <var-decl name='create_memory' type-id='bbb674e4' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='576'>
        <var-decl name='destroy_memory' type-id='f9a45046' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='640'>
        <var-decl name='create_code' type-id='9fa0384f' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='704'>
        <var-decl name='destroy_code' type-id='67f0e45c' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='768'>
        <var-decl name='submit' type-id='5d89c597' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='832'>
        <var-decl name='wait' type-id='7be3f322' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='896'>
        <var-decl name='share_memory' type-id='6c23c3a9' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='960'>
        <var-decl name='help' type-id='a4dd8329' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1024'>
        <var-decl name='run' type-id='5271e3bf' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='parrun_batch' size-in-bits='1472' is-struct='yes' visibility='default' id='9c6207ea'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='flags' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='cancelled' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='busy_ns' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='recording' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='commands' type-id='0d638250' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='command_count' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='done' type-id='77bdfc82' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='384'>
        <var-decl name='user' type-id='eaa32e2f' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='448'>
        <var-decl name='backend_space' type-id='b316cf0d' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='parrun_binding' size-in-bits='160' is-struct='yes' visibility='default' id='d6cb17a3'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='access' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='kind' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='number' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='96'>
        <var-decl name='set' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='element' type-id='8f92235e' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='parrun_command' size-in-bits='512' is-struct='yes' visibility='default' id='89d4038f'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='kind' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='region_count' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='groups' type-id='6f7eb9e8' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='160'>
        <var-decl name='reserved' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='work' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='regions' type-id='dccad7bd' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='code' type-id='d49e22e3' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='384'>
        <var-decl name='constants' type-id='eaa32e2f' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='448'>
        <var-decl name='host' type-id='eaa32e2f' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='parrun_config' size-in-bits='1600' is-struct='yes' visibility='default' id='94a15e68'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='size' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='threads' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='device_memory_limit' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='device_turn' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='backend' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='arena' type-id='eaa32e2f' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='arena_size' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='384'>
        <var-decl name='allocate' type-id='71b26e6e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='448'>
        <var-decl name='release' type-id='1f6ac5aa' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='512'>
        <var-decl name='allocator_user' type-id='eaa32e2f' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='576'>
        <var-decl name='isa' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='608'>
        <var-decl name='reproducible' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='640'>
        <var-decl name='spin_ns' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='704'>
        <var-decl name='device_timeout_ns' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='768'>
        <var-decl name='policy' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='800'>
        <var-decl name='priority' type-id='3ff5601b' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='832'>
        <var-decl name='stack_size' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='896'>
        <var-decl name='processors' type-id='a6798dcc' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='960'>
        <var-decl name='processor_count' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1024'>
        <var-decl name='thread_name' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1088'>
        <var-decl name='worker_start' type-id='76794904' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1152'>
        <var-decl name='worker_stop' type-id='76794904' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1216'>
        <var-decl name='worker_user' type-id='eaa32e2f' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1280'>
        <var-decl name='cache_folder' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1344'>
        <var-decl name='trace' type-id='c17b3c6e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1408'>
        <var-decl name='trace_user' type-id='eaa32e2f' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1472'>
        <var-decl name='message' type-id='26a90f95' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1536'>
        <var-decl name='message_size' type-id='b59d7dce' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='parrun_device_costs' size-in-bits='512' is-struct='yes' visibility='default' id='a2048f39'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='start_ns' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='compile_ns' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='trip_ns' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='operations_per_us' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='bytes_per_us' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='moved_per_us' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='384'>
        <var-decl name='reserved' type-id='c1c22e6c' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='parrun_device_info' size-in-bits='5952' is-struct='yes' visibility='default' id='6a28629d'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='size' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='kind' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='index' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='96'>
        <var-decl name='subgroup_size' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='binding_alignment' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='160'>
        <var-decl name='reserved' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='memory_bytes' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='submission_work' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='limits' type-id='bafde86d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1088'>
        <var-decl name='costs' type-id='c5a67496' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1600'>
        <var-decl name='backend' type-id='16dc656a' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1856'>
        <var-decl name='name' type-id='d1617432' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='3904'>
        <var-decl name='problem' type-id='d1617432' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='parrun_fork' size-in-bits='704' is-struct='yes' visibility='default' id='e03326ba'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='run' type-id='d3dc3737' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='user' type-id='eaa32e2f' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='context' type-id='3eabdf81' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='library_space' type-id='20b03b60' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='384'>
        <var-decl name='backend_space' type-id='e4a26562' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='parrun_kernel_desc' size-in-bits='1856' is-struct='yes' visibility='default' id='2b35d8a9'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='size' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='version' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='needs' type-id='bafde86d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='832'>
        <var-decl name='binding_count' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='864'>
        <var-decl name='constant_bytes' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='896'>
        <var-decl name='scratch_bytes' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='928'>
        <var-decl name='group_work' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='960'>
        <var-decl name='name' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1024'>
        <var-decl name='bindings' type-id='ccfc77e0' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1088'>
        <var-decl name='spirv' type-id='a6798dcc' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1152'>
        <var-decl name='spirv_words' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1216'>
        <var-decl name='user' type-id='eaa32e2f' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1280'>
        <var-decl name='native' type-id='f7d94aec' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1344'>
        <var-decl name='native_for' type-id='418bd93e' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='parrun_limits' size-in-bits='768' is-struct='yes' visibility='default' id='e1d660fa'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='features' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='binding_bytes' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='uniform_bytes' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='160'>
        <var-decl name='storage_bindings' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='uniform_bindings' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='224'>
        <var-decl name='constant_bytes' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='shared_bytes' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='288'>
        <var-decl name='group_invocations' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='group_size' type-id='6f7eb9e8' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='416'>
        <var-decl name='group_count' type-id='6f7eb9e8' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='512'>
        <var-decl name='reserved' type-id='2f8b211b' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='parrun_memory_use' size-in-bits='320' is-struct='yes' visibility='default' id='9136ece5'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='size' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='reserved' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='host' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='host_peak' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='device' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='device_peak' type-id='9c313c2d' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='parrun_native_call' size-in-bits='384' is-struct='yes' visibility='default' id='b6608b56'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='size' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='groups' type-id='6f7eb9e8' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='bindings' type-id='c2bc0cd9' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='constants' type-id='eaa32e2f' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='scratch' type-id='eaa32e2f' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='user' type-id='eaa32e2f' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='parrun_post' size-in-bits='448' is-struct='yes' visibility='default' id='54295a70'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='run' type-id='af4ab7af' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='scope' type-id='eaa32e2f' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='urgent' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='backend_space' type-id='209ef23f' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='parrun_region' size-in-bits='256' is-struct='yes' visibility='default' id='93eaa9aa'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='offset' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='size' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='memory' type-id='0f3dfc91' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='access' type-id='b59d7dce' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='parrun_scheduler' size-in-bits='768' is-struct='yes' visibility='default' id='b9956ddb'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='size' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='reserved' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='threads' type-id='caa804f2' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='sweep' type-id='8de6220c' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='fork' type-id='dcf4a4bf' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='join' type-id='b374f6a9' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='share' type-id='ba13137e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='384'>
        <var-decl name='take_back' type-id='17d7f543' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='448'>
        <var-decl name='post' type-id='1294bb55' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='512'>
        <var-decl name='retract' type-id='049b723e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='576'>
        <var-decl name='run_in' type-id='ed301a00' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='640'>
        <var-decl name='wait' type-id='c83e8254' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='704'>
        <var-decl name='notify' type-id='debb4ee8' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='parrun_services' size-in-bits='448' is-struct='yes' visibility='default' id='b64ba652'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='size' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='reserved' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='config' type-id='3621557f' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='heap' type-id='eaa32e2f' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='allocate' type-id='0bc7c9b4' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='release' type-id='debb4ee8' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='scheduler' type-id='c096ca18' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='384'>
        <var-decl name='scheduler_state' type-id='eaa32e2f' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='parrun_sharing' size-in-bits='256' is-struct='yes' visibility='default' id='bce6b85e'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='size' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='kind' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='bytes' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='address' type-id='eaa32e2f' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='is_coherent' type-id='b59d7dce' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='parrun_span' size-in-bits='128' is-struct='yes' visibility='default' id='1f4e1866'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='data' type-id='eaa32e2f' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='size' type-id='b59d7dce' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='parrun_sweep' size-in-bits='384' is-struct='yes' visibility='default' id='e42f927a'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='count' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='grain' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='site' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='body' type-id='3a0b4ecf' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='user' type-id='eaa32e2f' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='seated' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='352'>
        <var-decl name='reserved' type-id='8f92235e' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='parrun_trace_span' size-in-bits='384' is-struct='yes' visibility='default' id='3dcb04cc'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='size' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='kind' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='begin_ns' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='end_ns' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='bytes' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='name' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='backend' type-id='80f4b756' visibility='default'/>
      </data-member>
    </class-decl>
    <typedef-decl name='__int32_t' type-id='95e97e5e' id='33f57a65'/>
    <typedef-decl name='__uint64_t' type-id='f0981eec' id='8910171f'/>
    <typedef-decl name='int32_t' type-id='33f57a65' id='3ff5601b'/>
    <typedef-decl name='parrun_backend' type-id='dd3bd622' id='050dfda7'/>
    <typedef-decl name='parrun_batch' type-id='9c6207ea' id='14fd4483'/>
    <typedef-decl name='parrun_binding' type-id='d6cb17a3' id='a5c2e5da'/>
    <typedef-decl name='parrun_code' type-id='a253ef83' id='6ffddf8c'/>
    <typedef-decl name='parrun_command' type-id='89d4038f' id='30dd2d6a'/>
    <typedef-decl name='parrun_config' type-id='94a15e68' id='eb6199ff'/>
    <typedef-decl name='parrun_device_costs' type-id='a2048f39' id='c5a67496'/>
    <typedef-decl name='parrun_device_info' type-id='6a28629d' id='e31b40c0'/>
    <typedef-decl name='parrun_fork' type-id='e03326ba' id='9b965ac9'/>
    <typedef-decl name='parrun_fork_fn' type-id='c5c76c9c' id='cf7c3546'/>
    <typedef-decl name='parrun_isa' type-id='d335ea90' id='10620944'/>
    <typedef-decl name='parrun_kernel_desc' type-id='2b35d8a9' id='4ba0da58'/>
    <typedef-decl name='parrun_limits' type-id='e1d660fa' id='bafde86d'/>
    <typedef-decl name='parrun_memory' type-id='f6343559' id='1e3382f6'/>
    <typedef-decl name='parrun_memory_use' type-id='9136ece5' id='51c8fcaa'/>
    <typedef-decl name='parrun_native_call' type-id='b6608b56' id='94e5caa7'/>
    <typedef-decl name='parrun_native_fn' type-id='bf91102c' id='dc9660b7'/>
    <typedef-decl name='parrun_post' type-id='54295a70' id='bb5e59bf'/>
    <typedef-decl name='parrun_region' type-id='93eaa9aa' id='342aa055'/>
    <typedef-decl name='parrun_scheduler' type-id='b9956ddb' id='e22a2052'/>
    <typedef-decl name='parrun_services' type-id='b64ba652' id='699fb82d'/>
    <typedef-decl name='parrun_sharing' type-id='bce6b85e' id='ea7eb7bb'/>
    <typedef-decl name='parrun_span' type-id='1f4e1866' id='3636cfb9'/>
    <typedef-decl name='parrun_sweep' type-id='e42f927a' id='505abd1b'/>
    <typedef-decl name='parrun_trace_fn' type-id='4b18fb0e' id='cbcde62b'/>
    <typedef-decl name='parrun_trace_span' type-id='3dcb04cc' id='5e6147ef'/>
    <typedef-decl name='uint64_t' type-id='8910171f' id='9c313c2d'/>
    <array-type-def dimensions='1' type-id='8f92235e' size-in-bits='96' id='6f7eb9e8'>
      <subrange length='3' type-id='f0981eec' id='56f209d2'/>
    </array-type-def>
    <array-type-def dimensions='1' type-id='8f92235e' size-in-bits='256' id='2f8b211b'>
      <subrange length='8' type-id='f0981eec' id='56e0c0b1'/>
    </array-type-def>
    <array-type-def dimensions='1' type-id='9c313c2d' size-in-bits='1024' id='b316cf0d'>
      <subrange length='16' type-id='f0981eec' id='848d0938'/>
    </array-type-def>
    <array-type-def dimensions='1' type-id='9c313c2d' size-in-bits='128' id='c1c22e6c'>
      <subrange length='2' type-id='f0981eec' id='52efc4ef'/>
    </array-type-def>
    <array-type-def dimensions='1' type-id='eaa32e2f' size-in-bits='192' id='20b03b60'>
      <subrange length='3' type-id='f0981eec' id='56f209d2'/>
    </array-type-def>
    <array-type-def dimensions='1' type-id='eaa32e2f' size-in-bits='256' id='209ef23f'>
      <subrange length='4' type-id='f0981eec' id='16fe7105'/>
    </array-type-def>
    <array-type-def dimensions='1' type-id='eaa32e2f' size-in-bits='320' id='e4a26562'>
      <subrange length='5' type-id='f0981eec' id='53010e10'/>
    </array-type-def>
    <pointer-type-def type-id='a84c031d' size-in-bits='64' id='26a90f95'/>
    <qualified-type-def type-id='a84c031d' const='yes' id='9b45d938'/>
    <pointer-type-def type-id='9b45d938' size-in-bits='64' id='80f4b756'/>
    <qualified-type-def type-id='050dfda7' const='yes' id='f880bf57'/>
    <pointer-type-def type-id='f880bf57' size-in-bits='64' id='afad71c7'/>
    <qualified-type-def type-id='afad71c7' const='yes' id='0b05e834'/>
    <pointer-type-def type-id='0b05e834' size-in-bits='64' id='784c673a'/>
    <qualified-type-def type-id='a5c2e5da' const='yes' id='9934148a'/>
    <pointer-type-def type-id='9934148a' size-in-bits='64' id='ccfc77e0'/>
    <qualified-type-def type-id='30dd2d6a' const='yes' id='829d265a'/>
    <pointer-type-def type-id='829d265a' size-in-bits='64' id='0d638250'/>
    <qualified-type-def type-id='eb6199ff' const='yes' id='05487fcf'/>
    <pointer-type-def type-id='05487fcf' size-in-bits='64' id='3621557f'/>
    <qualified-type-def type-id='1212ee84' const='yes' id='8ae64f54'/>
    <pointer-type-def type-id='8ae64f54' size-in-bits='64' id='268f235a'/>
    <qualified-type-def type-id='4ba0da58' const='yes' id='804352e8'/>
    <pointer-type-def type-id='804352e8' size-in-bits='64' id='abfb4766'/>
    <qualified-type-def type-id='94e5caa7' const='yes' id='38ad36f7'/>
    <pointer-type-def type-id='38ad36f7' size-in-bits='64' id='15ad5de7'/>
    <qualified-type-def type-id='342aa055' const='yes' id='284ad345'/>
    <pointer-type-def type-id='284ad345' size-in-bits='64' id='dccad7bd'/>
    <qualified-type-def type-id='e22a2052' const='yes' id='c79abca2'/>
    <pointer-type-def type-id='c79abca2' size-in-bits='64' id='c096ca18'/>
    <qualified-type-def type-id='699fb82d' const='yes' id='4c7a973d'/>
    <pointer-type-def type-id='4c7a973d' size-in-bits='64' id='7bfbd935'/>
    <qualified-type-def type-id='3636cfb9' const='yes' id='9c816b49'/>
    <pointer-type-def type-id='9c816b49' size-in-bits='64' id='c2bc0cd9'/>
    <qualified-type-def type-id='505abd1b' const='yes' id='c72e0aab'/>
    <pointer-type-def type-id='c72e0aab' size-in-bits='64' id='0e7a8913'/>
    <qualified-type-def type-id='5e6147ef' const='yes' id='b9c009df'/>
    <pointer-type-def type-id='b9c009df' size-in-bits='64' id='5e4facaf'/>
    <qualified-type-def type-id='8f92235e' const='yes' id='b9930aae'/>
    <pointer-type-def type-id='b9930aae' size-in-bits='64' id='a6798dcc'/>
    <pointer-type-def type-id='9efbfb11' size-in-bits='64' id='b9b212f5'/>
    <pointer-type-def type-id='4dba613c' size-in-bits='64' id='ba13137e'/>
    <pointer-type-def type-id='081bc764' size-in-bits='64' id='049b723e'/>
    <pointer-type-def type-id='9f19269b' size-in-bits='64' id='3a0b4ecf'/>
    <pointer-type-def type-id='14fd4483' size-in-bits='64' id='c46b7308'/>
    <pointer-type-def type-id='6ffddf8c' size-in-bits='64' id='d49e22e3'/>
    <pointer-type-def type-id='d49e22e3' size-in-bits='64' id='7df0c26b'/>
    <pointer-type-def type-id='3eabdf81' size-in-bits='64' id='53911a31'/>
    <pointer-type-def type-id='e31b40c0' size-in-bits='64' id='d001a71d'/>
    <pointer-type-def type-id='9b965ac9' size-in-bits='64' id='bc6a73d8'/>
    <pointer-type-def type-id='c6f0a35f' size-in-bits='64' id='17d7f543'/>
    <pointer-type-def type-id='cf7c3546' size-in-bits='64' id='d3dc3737'/>
    <pointer-type-def type-id='1e3382f6' size-in-bits='64' id='0f3dfc91'/>
    <pointer-type-def type-id='0f3dfc91' size-in-bits='64' id='b994da61'/>
    <pointer-type-def type-id='51c8fcaa' size-in-bits='64' id='0a728375'/>
    <pointer-type-def type-id='dc9660b7' size-in-bits='64' id='f7d94aec'/>
    <pointer-type-def type-id='bb5e59bf' size-in-bits='64' id='79b9a1c6'/>
    <pointer-type-def type-id='ea7eb7bb' size-in-bits='64' id='aa243644'/>
    <pointer-type-def type-id='cbcde62b' size-in-bits='64' id='c17b3c6e'/>
    <pointer-type-def type-id='0b8dd550' size-in-bits='64' id='9ce312d2'/>
    <pointer-type-def type-id='2b4453ad' size-in-bits='64' id='b374f6a9'/>
    <pointer-type-def type-id='85b2d1c3' size-in-bits='64' id='9fa0384f'/>
    <pointer-type-def type-id='bdacad0b' size-in-bits='64' id='5271e3bf'/>
    <pointer-type-def type-id='7e500d9b' size-in-bits='64' id='dcf4a4bf'/>
    <pointer-type-def type-id='e83f70b5' size-in-bits='64' id='6c23c3a9'/>
    <pointer-type-def type-id='44153b52' size-in-bits='64' id='a8ca4b8c'/>
    <pointer-type-def type-id='c4956282' size-in-bits='64' id='95567294'/>
    <pointer-type-def type-id='49d70c0d' size-in-bits='64' id='a4dd8329'/>
    <pointer-type-def type-id='5ee50042' size-in-bits='64' id='bbb674e4'/>
    <pointer-type-def type-id='cda4a718' size-in-bits='64' id='7be3f322'/>
    <pointer-type-def type-id='9b35f80a' size-in-bits='64' id='c83e8254'/>
    <pointer-type-def type-id='2ea97d28' size-in-bits='64' id='caa804f2'/>
    <pointer-type-def type-id='2c6d7653' size-in-bits='64' id='5d89c597'/>
    <pointer-type-def type-id='3f0205d8' size-in-bits='64' id='77bdfc82'/>
    <pointer-type-def type-id='a09cd93b' size-in-bits='64' id='af4ab7af'/>
    <pointer-type-def type-id='c5c76c9c' size-in-bits='64' id='b7f9d8e6'/>
    <pointer-type-def type-id='e14e920a' size-in-bits='64' id='8de6220c'/>
    <pointer-type-def type-id='c1a7c00a' size-in-bits='64' id='67f0e45c'/>
    <pointer-type-def type-id='53e5715c' size-in-bits='64' id='f9a45046'/>
    <pointer-type-def type-id='b677bec1' size-in-bits='64' id='1294bb55'/>
    <pointer-type-def type-id='609191f2' size-in-bits='64' id='76794904'/>
    <pointer-type-def type-id='c039af2e' size-in-bits='64' id='debb4ee8'/>
    <pointer-type-def type-id='e2f417be' size-in-bits='64' id='ed301a00'/>
    <pointer-type-def type-id='65c9a2a8' size-in-bits='64' id='1f6ac5aa'/>
    <pointer-type-def type-id='3b757b4a' size-in-bits='64' id='0bc7c9b4'/>
    <pointer-type-def type-id='372c10fc' size-in-bits='64' id='71b26e6e'/>
    <class-decl name='parrun_code' is-struct='yes' visibility='default' is-declaration-only='yes' id='a253ef83'/>
    <class-decl name='parrun_memory' is-struct='yes' visibility='default' is-declaration-only='yes' id='f6343559'/>
    <function-decl name='parrun_open_with' mangled-name='parrun_open_with' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='parrun_open_with@@PARRUN_0'>
      <parameter type-id='3621557f'/>
      <parameter type-id='784c673a'/>
      <parameter type-id='b59d7dce'/>
      <parameter type-id='53911a31'/>
      <return type-id='d7532bf7'/>
    </function-decl>
    <function-decl name='parrun_close' mangled-name='parrun_close' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='parrun_close@@PARRUN_0'>
      <parameter type-id='3eabdf81'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='parrun_context_threads' mangled-name='parrun_context_threads' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='parrun_context_threads@@PARRUN_0'>
      <parameter type-id='268f235a'/>
      <return type-id='8f92235e'/>
    </function-decl>
    <function-decl name='parrun_context_isa' mangled-name='parrun_context_isa' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='parrun_context_isa@@PARRUN_0'>
      <parameter type-id='268f235a'/>
      <return type-id='10620944'/>
    </function-decl>
    <function-decl name='parrun_context_get_memory_use' mangled-name='parrun_context_get_memory_use' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='parrun_context_get_memory_use@@PARRUN_0'>
      <parameter type-id='3eabdf81'/>
      <parameter type-id='0a728375'/>
      <return type-id='d7532bf7'/>
    </function-decl>
    <function-type size-in-bits='64' id='0b8dd550'>
      <parameter type-id='7bfbd935'/>
      <parameter type-id='63e171df'/>
      <parameter type-id='26a90f95'/>
      <return type-id='d7532bf7'/>
    </function-type>
    <function-type size-in-bits='64' id='2b4453ad'>
      <parameter type-id='bc6a73d8'/>
      <return type-id='d7532bf7'/>
    </function-type>
    <function-type size-in-bits='64' id='85b2d1c3'>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='abfb4766'/>
      <parameter type-id='7df0c26b'/>
      <parameter type-id='26a90f95'/>
      <return type-id='d7532bf7'/>
    </function-type>
    <function-type size-in-bits='64' id='bdacad0b'>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='c46b7308'/>
      <return type-id='d7532bf7'/>
    </function-type>
    <function-type size-in-bits='64' id='7e500d9b'>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='bc6a73d8'/>
      <return type-id='d7532bf7'/>
    </function-type>
    <function-type size-in-bits='64' id='e83f70b5'>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='aa243644'/>
      <parameter type-id='b994da61'/>
      <return type-id='d7532bf7'/>
    </function-type>
    <function-type size-in-bits='64' id='44153b52'>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='8f92235e'/>
      <parameter type-id='26a90f95'/>
      <return type-id='d7532bf7'/>
    </function-type>
    <function-type size-in-bits='64' id='49d70c0d'>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='9c313c2d'/>
      <parameter type-id='a6798dcc'/>
      <return type-id='d7532bf7'/>
    </function-type>
    <function-type size-in-bits='64' id='c4956282'>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='8f92235e'/>
      <parameter type-id='d001a71d'/>
      <return type-id='d7532bf7'/>
    </function-type>
    <function-type size-in-bits='64' id='5ee50042'>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='9c313c2d'/>
      <parameter type-id='b994da61'/>
      <return type-id='d7532bf7'/>
    </function-type>
    <function-type size-in-bits='64' id='cda4a718'>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='9c313c2d'/>
      <parameter type-id='9c313c2d'/>
      <return type-id='d7532bf7'/>
    </function-type>
    <function-type size-in-bits='64' id='9b35f80a'>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='b9b212f5'/>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='9c313c2d'/>
      <return type-id='d7532bf7'/>
    </function-type>
    <function-type size-in-bits='64' id='9efbfb11'>
      <parameter type-id='eaa32e2f'/>
      <return type-id='95e97e5e'/>
    </function-type>
    <function-type size-in-bits='64' id='4dba613c'>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='bc6a73d8'/>
      <parameter type-id='eaa32e2f'/>
      <return type-id='95e97e5e'/>
    </function-type>
    <function-type size-in-bits='64' id='081bc764'>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='79b9a1c6'/>
      <return type-id='95e97e5e'/>
    </function-type>
    <function-type size-in-bits='64' id='9f19269b'>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='9c313c2d'/>
      <parameter type-id='9c313c2d'/>
      <parameter type-id='8f92235e'/>
      <return type-id='95e97e5e'/>
    </function-type>
    <function-type size-in-bits='64' id='c6f0a35f'>
      <parameter type-id='eaa32e2f'/>
      <return type-id='bc6a73d8'/>
    </function-type>
    <function-type size-in-bits='64' id='2ea97d28'>
      <parameter type-id='eaa32e2f'/>
      <return type-id='8f92235e'/>
    </function-type>
    <function-type size-in-bits='64' id='2c6d7653'>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='c46b7308'/>
      <return type-id='9c313c2d'/>
    </function-type>
    <function-type size-in-bits='64' id='bf91102c'>
      <parameter type-id='15ad5de7'/>
      <parameter type-id='9c313c2d'/>
      <parameter type-id='9c313c2d'/>
      <return type-id='48b5725f'/>
    </function-type>
    <function-type size-in-bits='64' id='3f0205d8'>
      <parameter type-id='c46b7308'/>
      <parameter type-id='d7532bf7'/>
      <parameter type-id='80f4b756'/>
      <return type-id='48b5725f'/>
    </function-type>
    <function-type size-in-bits='64' id='a09cd93b'>
      <parameter type-id='79b9a1c6'/>
      <return type-id='48b5725f'/>
    </function-type>
    <function-type size-in-bits='64' id='c5c76c9c'>
      <parameter type-id='eaa32e2f'/>
      <return type-id='48b5725f'/>
    </function-type>
    <function-type size-in-bits='64' id='e14e920a'>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='0e7a8913'/>
      <return type-id='48b5725f'/>
    </function-type>
    <function-type size-in-bits='64' id='4b18fb0e'>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='5e4facaf'/>
      <return type-id='48b5725f'/>
    </function-type>
    <function-type size-in-bits='64' id='c1a7c00a'>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='d49e22e3'/>
      <return type-id='48b5725f'/>
    </function-type>
    <function-type size-in-bits='64' id='53e5715c'>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='0f3dfc91'/>
      <return type-id='48b5725f'/>
    </function-type>
    <function-type size-in-bits='64' id='b677bec1'>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='79b9a1c6'/>
      <return type-id='48b5725f'/>
    </function-type>
    <function-type size-in-bits='64' id='609191f2'>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='8f92235e'/>
      <return type-id='48b5725f'/>
    </function-type>
    <function-type size-in-bits='64' id='c039af2e'>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='eaa32e2f'/>
      <return type-id='48b5725f'/>
    </function-type>
    <function-type size-in-bits='64' id='e2f417be'>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='d3dc3737'/>
      <parameter type-id='eaa32e2f'/>
      <return type-id='48b5725f'/>
    </function-type>
    <function-type size-in-bits='64' id='65c9a2a8'>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='b59d7dce'/>
      <return type-id='48b5725f'/>
    </function-type>
    <function-type size-in-bits='64' id='3b757b4a'>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='b59d7dce'/>
      <return type-id='eaa32e2f'/>
    </function-type>
    <function-type size-in-bits='64' id='372c10fc'>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='b59d7dce'/>
      <parameter type-id='b59d7dce'/>
      <return type-id='eaa32e2f'/>
    </function-type>
  </abi-instr>
  <abi-instr address-size='64' path='lib/core/cost_estimate.c' language='LANG_C99'>
    <enum-decl name='parrun_repeat' id='9cd941ae'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='PARRUN_REPEAT_STREAM' value='0'/>
      <enumerator name='PARRUN_REPEAT_RESIDENT' value='1'/>
      <enumerator name='PARRUN_REPEAT_SHARED' value='2'/>
    </enum-decl>
    <class-decl name='parrun_estimate' size-in-bits='512' is-struct='yes' visibility='default' id='1c81adb0'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='size' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='is_measured' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='setup_ns' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='run_ns' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='compute_ns' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='backend' type-id='16dc656a' visibility='default'/>
      </data-member>
    </class-decl>
    <typedef-decl name='parrun_estimate' type-id='1c81adb0' id='e4bc4bff'/>
    <typedef-decl name='parrun_repeat' type-id='9cd941ae' id='c99c6472'/>
    <qualified-type-def type-id='79303f94' const='yes' id='70b960c4'/>
    <pointer-type-def type-id='70b960c4' size-in-bits='64' id='61d396aa'/>
    <pointer-type-def type-id='e4bc4bff' size-in-bits='64' id='7be0c496'/>
    <function-decl name='parrun_job_expect' mangled-name='parrun_job_expect' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='parrun_job_expect@@PARRUN_0'>
      <parameter type-id='cfec5a39'/>
      <parameter type-id='9c313c2d'/>
      <parameter type-id='c99c6472'/>
      <return type-id='d7532bf7'/>
    </function-decl>
    <function-decl name='parrun_job_get_estimate' mangled-name='parrun_job_get_estimate' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='parrun_job_get_estimate@@PARRUN_0'>
      <parameter type-id='61d396aa'/>
      <parameter type-id='8f92235e'/>
      <parameter type-id='7be0c496'/>
      <return type-id='d7532bf7'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='lib/core/cost_file.c' language='LANG_C99'>
    <function-decl name='parrun_context_save_calibration' mangled-name='parrun_context_save_calibration' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='parrun_context_save_calibration@@PARRUN_0'>
      <parameter type-id='3eabdf81'/>
      <return type-id='d7532bf7'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='lib/core/device_list.c' language='LANG_C99'>
    <function-decl name='parrun_context_get_device' mangled-name='parrun_context_get_device' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='parrun_context_get_device@@PARRUN_0'>
      <parameter type-id='3eabdf81'/>
      <parameter type-id='8f92235e'/>
      <parameter type-id='d001a71d'/>
      <return type-id='d7532bf7'/>
    </function-decl>
    <function-decl name='parrun_context_get_chosen_device' mangled-name='parrun_context_get_chosen_device' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='parrun_context_get_chosen_device@@PARRUN_0'>
      <parameter type-id='3eabdf81'/>
      <parameter type-id='8f92235e'/>
      <parameter type-id='d001a71d'/>
      <return type-id='d7532bf7'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='lib/core/job.c' language='LANG_C99'>
    <class-decl name='parrun_scratch_use' size-in-bits='256' is-struct='yes' visibility='default' id='2dcc0138'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='size' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='reserved' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='host' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='device' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='plans' type-id='9c313c2d' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='parrun_step_info' size-in-bits='384' is-struct='yes' visibility='default' id='fd76c2f1'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='size' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='reserved' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='busy_ns' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='name' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='backend' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='device' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='reason' type-id='80f4b756' visibility='default'/>
      </data-member>
    </class-decl>
    <typedef-decl name='parrun_scratch_use' type-id='2dcc0138' id='e8786b91'/>
    <typedef-decl name='parrun_step_info' type-id='fd76c2f1' id='dab88704'/>
    <pointer-type-def type-id='95e97e5e' size-in-bits='64' id='7292109c'/>
    <pointer-type-def type-id='cfec5a39' size-in-bits='64' id='6411cbe9'/>
    <pointer-type-def type-id='e8786b91' size-in-bits='64' id='de93cd4e'/>
    <pointer-type-def type-id='dab88704' size-in-bits='64' id='06b29c79'/>
    <function-decl name='parrun_job_create' mangled-name='parrun_job_create' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='parrun_job_create@@PARRUN_0'>
      <parameter type-id='3eabdf81'/>
      <parameter type-id='6411cbe9'/>
      <return type-id='d7532bf7'/>
    </function-decl>
    <function-decl name='parrun_job_destroy' mangled-name='parrun_job_destroy' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='parrun_job_destroy@@PARRUN_0'>
      <parameter type-id='cfec5a39'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='parrun_job_rewind' mangled-name='parrun_job_rewind' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='parrun_job_rewind@@PARRUN_0'>
      <parameter type-id='cfec5a39'/>
      <return type-id='d7532bf7'/>
    </function-decl>
    <function-decl name='parrun_prepare' mangled-name='parrun_prepare' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='parrun_prepare@@PARRUN_0'>
      <parameter type-id='cfec5a39'/>
      <return type-id='d7532bf7'/>
    </function-decl>
    <function-decl name='parrun_job_get_scratch_use' mangled-name='parrun_job_get_scratch_use' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='parrun_job_get_scratch_use@@PARRUN_0'>
      <parameter type-id='cfec5a39'/>
      <parameter type-id='de93cd4e'/>
      <return type-id='d7532bf7'/>
    </function-decl>
    <function-decl name='parrun_submit' mangled-name='parrun_submit' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='parrun_submit@@PARRUN_0'>
      <parameter type-id='cfec5a39'/>
      <return type-id='d7532bf7'/>
    </function-decl>
    <function-decl name='parrun_run' mangled-name='parrun_run' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='parrun_run@@PARRUN_0'>
      <parameter type-id='cfec5a39'/>
      <return type-id='d7532bf7'/>
    </function-decl>
    <function-decl name='parrun_wait' mangled-name='parrun_wait' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='parrun_wait@@PARRUN_0'>
      <parameter type-id='cfec5a39'/>
      <parameter type-id='9c313c2d'/>
      <return type-id='d7532bf7'/>
    </function-decl>
    <function-decl name='parrun_cancel' mangled-name='parrun_cancel' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='parrun_cancel@@PARRUN_0'>
      <parameter type-id='cfec5a39'/>
      <return type-id='d7532bf7'/>
    </function-decl>
    <function-decl name='parrun_job_get_fd' mangled-name='parrun_job_get_fd' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='parrun_job_get_fd@@PARRUN_0'>
      <parameter type-id='cfec5a39'/>
      <parameter type-id='7292109c'/>
      <return type-id='d7532bf7'/>
    </function-decl>
    <function-decl name='parrun_job_error' mangled-name='parrun_job_error' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='parrun_job_error@@PARRUN_0'>
      <parameter type-id='61d396aa'/>
      <return type-id='80f4b756'/>
    </function-decl>
    <function-decl name='parrun_job_set_timed' mangled-name='parrun_job_set_timed' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='parrun_job_set_timed@@PARRUN_0'>
      <parameter type-id='cfec5a39'/>
      <parameter type-id='95e97e5e'/>
      <return type-id='d7532bf7'/>
    </function-decl>
    <function-decl name='parrun_job_get_step' mangled-name='parrun_job_get_step' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='parrun_job_get_step@@PARRUN_0'>
      <parameter type-id='61d396aa'/>
      <parameter type-id='8f92235e'/>
      <parameter type-id='06b29c79'/>
      <return type-id='d7532bf7'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='lib/core/kernel.c' language='LANG_C99'>
    <typedef-decl name='parrun_kernel' type-id='8a72a177' id='93a4b910'/>
    <pointer-type-def type-id='93a4b910' size-in-bits='64' id='a08e305f'/>
    <pointer-type-def type-id='a08e305f' size-in-bits='64' id='34d6482f'/>
    <class-decl name='parrun_kernel' is-struct='yes' visibility='default' is-declaration-only='yes' id='8a72a177'/>
    <function-decl name='parrun_kernel_create' mangled-name='parrun_kernel_create' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='parrun_kernel_create@@PARRUN_0'>
      <parameter type-id='3eabdf81'/>
      <parameter type-id='abfb4766'/>
      <parameter type-id='34d6482f'/>
      <return type-id='d7532bf7'/>
    </function-decl>
    <function-decl name='parrun_kernel_destroy' mangled-name='parrun_kernel_destroy' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='parrun_kernel_destroy@@PARRUN_0'>
      <parameter type-id='a08e305f'/>
      <return type-id='48b5725f'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='lib/core/launch.c' language='LANG_C99'>
    <class-decl name='parrun_copy_desc' size-in-bits='448' is-struct='yes' visibility='default' id='a7a8c605'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='size' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='reserved' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='input' type-id='2f3d725a' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='output' type-id='2f3d725a' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='parrun_grid' size-in-bits='96' is-struct='yes' visibility='default' id='332d1446'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='x' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='y' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='z' type-id='8f92235e' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='parrun_range' size-in-bits='192' is-struct='yes' visibility='default' id='79b9b28b'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='buffer' type-id='f5d5daae' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='offset' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='size' type-id='b59d7dce' visibility='default'/>
      </data-member>
    </class-decl>
    <typedef-decl name='parrun_copy_desc' type-id='a7a8c605' id='9f037994'/>
    <typedef-decl name='parrun_grid' type-id='332d1446' id='e9cb88c9'/>
    <typedef-decl name='parrun_range' type-id='79b9b28b' id='2f3d725a'/>
    <qualified-type-def type-id='9f037994' const='yes' id='85b44ec4'/>
    <pointer-type-def type-id='85b44ec4' size-in-bits='64' id='68d840aa'/>
    <qualified-type-def type-id='e9cb88c9' const='yes' id='90874439'/>
    <pointer-type-def type-id='90874439' size-in-bits='64' id='97f029e9'/>
    <qualified-type-def type-id='2f3d725a' const='yes' id='3e54a92a'/>
    <pointer-type-def type-id='3e54a92a' size-in-bits='64' id='1f460b00'/>
    <class-decl name='parrun_job' is-struct='yes' visibility='default' is-declaration-only='yes' id='b44c8712'/>
    <function-decl name='parrun_launch' mangled-name='parrun_launch' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='parrun_launch@@PARRUN_0'>
      <parameter type-id='cfec5a39'/>
      <parameter type-id='a08e305f'/>
      <parameter type-id='1f460b00'/>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='97f029e9'/>
      <return type-id='d7532bf7'/>
    </function-decl>
    <function-decl name='parrun_launch_static' mangled-name='parrun_launch_static' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='parrun_launch_static@@PARRUN_0'>
      <parameter type-id='cfec5a39'/>
      <parameter type-id='abfb4766'/>
      <parameter type-id='1f460b00'/>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='97f029e9'/>
      <return type-id='d7532bf7'/>
    </function-decl>
    <function-decl name='parrun_copy' mangled-name='parrun_copy' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='parrun_copy@@PARRUN_0'>
      <parameter type-id='cfec5a39'/>
      <parameter type-id='68d840aa'/>
      <return type-id='d7532bf7'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='lib/core/loss.c' language='LANG_C99'>
    <function-decl name='parrun_context_device_failure' mangled-name='parrun_context_device_failure' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='parrun_context_device_failure@@PARRUN_0'>
      <parameter type-id='268f235a'/>
      <return type-id='80f4b756'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='lib/core/names.c' language='LANG_C99'>
    <enum-decl name='parrun_type' id='6deec409'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='PARRUN_NO_TYPE' value='0'/>
      <enumerator name='PARRUN_U8' value='1'/>
      <enumerator name='PARRUN_I8' value='2'/>
      <enumerator name='PARRUN_U16' value='3'/>
      <enumerator name='PARRUN_I16' value='4'/>
      <enumerator name='PARRUN_U32' value='5'/>
      <enumerator name='PARRUN_I32' value='6'/>
      <enumerator name='PARRUN_U64' value='7'/>
      <enumerator name='PARRUN_I64' value='8'/>
      <enumerator name='PARRUN_F32' value='9'/>
      <enumerator name='PARRUN_F64' value='10'/>
      <enumerator name='PARRUN_C64' value='11'/>
      <enumerator name='PARRUN_C128' value='12'/>
      <enumerator name='PARRUN_TEXT' value='13'/>
    </enum-decl>
    <typedef-decl name='parrun_type' type-id='6deec409' id='7e171d85'/>
    <function-decl name='parrun_version' mangled-name='parrun_version' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='parrun_version@@PARRUN_0'>
      <return type-id='80f4b756'/>
    </function-decl>
    <function-decl name='parrun_type_name' mangled-name='parrun_type_name' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='parrun_type_name@@PARRUN_0'>
      <parameter type-id='7e171d85'/>
      <return type-id='80f4b756'/>
    </function-decl>
    <function-decl name='parrun_type_size' mangled-name='parrun_type_size' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='parrun_type_size@@PARRUN_0'>
      <parameter type-id='7e171d85'/>
      <return type-id='b59d7dce'/>
    </function-decl>
    <function-decl name='parrun_type_named' mangled-name='parrun_type_named' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='parrun_type_named@@PARRUN_0'>
      <parameter type-id='80f4b756'/>
      <return type-id='7e171d85'/>
    </function-decl>
    <function-decl name='parrun_feature_name' mangled-name='parrun_feature_name' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='parrun_feature_name@@PARRUN_0'>
      <parameter type-id='9c313c2d'/>
      <return type-id='80f4b756'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='lib/core/open.c' language='LANG_C99'>
    <class-decl name='parrun_context' is-struct='yes' visibility='default' is-declaration-only='yes' id='774efb6a'/>
    <function-decl name='parrun_open' mangled-name='parrun_open' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='parrun_open@@PARRUN_0'>
      <parameter type-id='3621557f'/>
      <parameter type-id='53911a31'/>
      <return type-id='d7532bf7'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='lib/core/status.c' language='LANG_C99'>
    <function-decl name='parrun_status_text' mangled-name='parrun_status_text' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='parrun_status_text@@PARRUN_0'>
      <parameter type-id='d7532bf7'/>
      <return type-id='80f4b756'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='lib/ops/by_key/by_key.c' language='LANG_C99'>
    <class-decl name='parrun_by_key_desc' size-in-bits='1664' is-struct='yes' visibility='default' id='be05f859'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='size' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='key_type' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='type' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='96'>
        <var-decl name='operation' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='flags' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='160'>
        <var-decl name='reserved' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='count' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='key_limit' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='keys' type-id='2f3d725a' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='512'>
        <var-decl name='values' type-id='2f3d725a' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='704'>
        <var-decl name='count_in' type-id='2f3d725a' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='896'>
        <var-decl name='output' type-id='2f3d725a' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1088'>
        <var-decl name='tallies_out' type-id='2f3d725a' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1280'>
        <var-decl name='keys_out' type-id='2f3d725a' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1472'>
        <var-decl name='count_out' type-id='2f3d725a' visibility='default'/>
      </data-member>
    </class-decl>
    <typedef-decl name='parrun_by_key_desc' type-id='be05f859' id='414717e8'/>
    <qualified-type-def type-id='414717e8' const='yes' id='e0cc1a38'/>
    <pointer-type-def type-id='e0cc1a38' size-in-bits='64' id='f34d0a56'/>
    <class-decl name='parrun_job' is-struct='yes' visibility='default' is-declaration-only='yes' id='b44c8713'/>
    <function-decl name='parrun_reduce_by_key' mangled-name='parrun_reduce_by_key' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='parrun_reduce_by_key@@PARRUN_0'>
      <parameter type-id='cfec5a39'/>
      <parameter type-id='f34d0a56'/>
      <return type-id='d7532bf7'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='lib/ops/fft/record.c' language='LANG_C99'>
    <class-decl name='parrun_fft_desc' size-in-bits='960' is-struct='yes' visibility='default' id='ce68f4aa'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='size' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='type' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='flags' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='96'>
        <var-decl name='reserved' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='length' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='rows' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='batch' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='input_row_stride' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='384'>
        <var-decl name='output_row_stride' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='448'>
        <var-decl name='input_batch_stride' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='512'>
        <var-decl name='output_batch_stride' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='576'>
        <var-decl name='input' type-id='2f3d725a' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='768'>
        <var-decl name='output' type-id='2f3d725a' visibility='default'/>
      </data-member>
    </class-decl>
    <typedef-decl name='parrun_fft_desc' type-id='ce68f4aa' id='06450605'/>
    <qualified-type-def type-id='06450605' const='yes' id='d5d82bf5'/>
    <pointer-type-def type-id='d5d82bf5' size-in-bits='64' id='824d100d'/>
    <class-decl name='parrun_job' is-struct='yes' visibility='default' is-declaration-only='yes' id='b44c8714'/>
    <function-decl name='parrun_fft' mangled-name='parrun_fft' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='parrun_fft@@PARRUN_0'>
      <parameter type-id='cfec5a39'/>
      <parameter type-id='824d100d'/>
      <return type-id='d7532bf7'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='lib/ops/histogram/histogram.c' language='LANG_C99'>
    <class-decl name='parrun_histogram_desc' size-in-bits='960' is-struct='yes' visibility='default' id='350477d4'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='size' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='type' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='bins' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='96'>
        <var-decl name='flags' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='count' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='low' type-id='a0eb0f08' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='high' type-id='a0eb0f08' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='edges' type-id='a6370261' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='384'>
        <var-decl name='input' type-id='2f3d725a' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='576'>
        <var-decl name='count_in' type-id='2f3d725a' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='768'>
        <var-decl name='output' type-id='2f3d725a' visibility='default'/>
      </data-member>
    </class-decl>
    <typedef-decl name='parrun_histogram_desc' type-id='350477d4' id='558ab953'/>
    <qualified-type-def type-id='558ab953' const='yes' id='98778183'/>
    <pointer-type-def type-id='98778183' size-in-bits='64' id='ad211d0b'/>
    <class-decl name='parrun_job' is-struct='yes' visibility='default' is-declaration-only='yes' id='b44c8715'/>
    <function-decl name='parrun_histogram_edge' mangled-name='parrun_histogram_edge' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='parrun_histogram_edge@@PARRUN_0'>
      <parameter type-id='ad211d0b'/>
      <parameter type-id='8f92235e'/>
      <return type-id='a0eb0f08'/>
    </function-decl>
    <function-decl name='parrun_histogram' mangled-name='parrun_histogram' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='parrun_histogram@@PARRUN_0'>
      <parameter type-id='cfec5a39'/>
      <parameter type-id='ad211d0b'/>
      <return type-id='d7532bf7'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='lib/ops/image/check.c' language='LANG_C99'>
    <class-decl name='parrun_image_desc' size-in-bits='1152' is-struct='yes' visibility='default' id='c6ee7c25'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='size' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='format' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='yuv_flags' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='96'>
        <var-decl name='filter_count' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='shape' type-id='43e31e60' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='input_row_stride' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='384'>
        <var-decl name='output_row_stride' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='448'>
        <var-decl name='chroma_row_stride' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='512'>
        <var-decl name='filters' type-id='845ae571' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='576'>
        <var-decl name='input' type-id='2f3d725a' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='768'>
        <var-decl name='output' type-id='2f3d725a' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='960'>
        <var-decl name='chroma' type-id='2f3d725a' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='parrun_image_filter' size-in-bits='576' is-struct='yes' visibility='default' id='3d9b9586'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='size' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='kind' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='width' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='96'>
        <var-decl name='height' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='x' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='160'>
        <var-decl name='y' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='degrees' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='224'>
        <var-decl name='type' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='sigma' type-id='a0eb0f08' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='amount' type-id='a0eb0f08' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='384'>
        <var-decl name='level' type-id='a0eb0f08' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='448'>
        <var-decl name='weights' type-id='a6370261' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='512'>
        <var-decl name='column_weights' type-id='a6370261' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='parrun_image_shape' size-in-bits='192' is-struct='yes' visibility='default' id='03f32819'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='type' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='channels' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='width' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='96'>
        <var-decl name='height' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='flags' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='160'>
        <var-decl name='reserved' type-id='8f92235e' visibility='default'/>
      </data-member>
    </class-decl>
    <typedef-decl name='parrun_image_desc' type-id='c6ee7c25' id='39d8f962'/>
    <typedef-decl name='parrun_image_filter' type-id='3d9b9586' id='1b329cd1'/>
    <typedef-decl name='parrun_image_shape' type-id='03f32819' id='43e31e60'/>
    <qualified-type-def type-id='39d8f962' const='yes' id='e86f15f2'/>
    <pointer-type-def type-id='e86f15f2' size-in-bits='64' id='bedf6308'/>
    <qualified-type-def type-id='1b329cd1' const='yes' id='7dd6ef41'/>
    <pointer-type-def type-id='7dd6ef41' size-in-bits='64' id='845ae571'/>
    <pointer-type-def type-id='43e31e60' size-in-bits='64' id='1d746b21'/>
    <function-decl name='parrun_image_check' mangled-name='parrun_image_check' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='parrun_image_check@@PARRUN_0'>
      <parameter type-id='bedf6308'/>
      <parameter type-id='1d746b21'/>
      <parameter type-id='26a90f95'/>
      <return type-id='d7532bf7'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='lib/ops/image/record.c' language='LANG_C99'>
    <class-decl name='parrun_job' is-struct='yes' visibility='default' is-declaration-only='yes' id='b44c8716'/>
    <function-decl name='parrun_image' mangled-name='parrun_image' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='parrun_image@@PARRUN_0'>
      <parameter type-id='cfec5a39'/>
      <parameter type-id='bedf6308'/>
      <return type-id='d7532bf7'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='lib/ops/matmul/record.c' language='LANG_C99'>
    <class-decl name='parrun_matmul_desc' size-in-bits='1472' is-struct='yes' visibility='default' id='3d1516f2'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='size' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='type' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='flags' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='96'>
        <var-decl name='reserved' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='m' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='n' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='k' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='batch' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='384'>
        <var-decl name='a_row_stride' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='448'>
        <var-decl name='b_row_stride' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='512'>
        <var-decl name='c_row_stride' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='576'>
        <var-decl name='a_batch_stride' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='640'>
        <var-decl name='b_batch_stride' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='704'>
        <var-decl name='c_batch_stride' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='768'>
        <var-decl name='beta' type-id='a0eb0f08' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='832'>
        <var-decl name='alpha' type-id='a6370261' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='896'>
        <var-decl name='a' type-id='2f3d725a' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1088'>
        <var-decl name='b' type-id='2f3d725a' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1280'>
        <var-decl name='c' type-id='2f3d725a' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='parrun_matvec_desc' size-in-bits='1152' is-struct='yes' visibility='default' id='b553022e'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='size' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='type' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='flags' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='96'>
        <var-decl name='reserved' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='rows' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='columns' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='a_row_stride' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='x_stride' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='384'>
        <var-decl name='y_stride' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='448'>
        <var-decl name='beta' type-id='a0eb0f08' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='512'>
        <var-decl name='alpha' type-id='a6370261' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='576'>
        <var-decl name='a' type-id='2f3d725a' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='768'>
        <var-decl name='x' type-id='2f3d725a' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='960'>
        <var-decl name='y' type-id='2f3d725a' visibility='default'/>
      </data-member>
    </class-decl>
    <typedef-decl name='parrun_matmul_desc' type-id='3d1516f2' id='d703bc1b'/>
    <typedef-decl name='parrun_matvec_desc' type-id='b553022e' id='6c1ab98f'/>
    <qualified-type-def type-id='a0eb0f08' const='yes' id='c80c3491'/>
    <pointer-type-def type-id='c80c3491' size-in-bits='64' id='a6370261'/>
    <qualified-type-def type-id='d703bc1b' const='yes' id='fc97f80b'/>
    <pointer-type-def type-id='fc97f80b' size-in-bits='64' id='c43b9bf3'/>
    <qualified-type-def type-id='6c1ab98f' const='yes' id='0bcdb27f'/>
    <pointer-type-def type-id='0bcdb27f' size-in-bits='64' id='e9cfbbcf'/>
    <class-decl name='parrun_job' is-struct='yes' visibility='default' is-declaration-only='yes' id='b44c8717'/>
    <function-decl name='parrun_matmul' mangled-name='parrun_matmul' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='parrun_matmul@@PARRUN_0'>
      <parameter type-id='cfec5a39'/>
      <parameter type-id='c43b9bf3'/>
      <return type-id='d7532bf7'/>
    </function-decl>
    <function-decl name='parrun_matvec' mangled-name='parrun_matvec' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='parrun_matvec@@PARRUN_0'>
      <parameter type-id='cfec5a39'/>
      <parameter type-id='e9cfbbcf'/>
      <return type-id='d7532bf7'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='lib/ops/move/move.c' language='LANG_C99'>
    <class-decl name='parrun_move_desc' size-in-bits='1024' is-struct='yes' visibility='default' id='ad3e63dd'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='size' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='type' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='index_type' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='96'>
        <var-decl name='reserved' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='count' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='extent' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='input' type-id='2f3d725a' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='448'>
        <var-decl name='indices' type-id='2f3d725a' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='640'>
        <var-decl name='count_in' type-id='2f3d725a' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='832'>
        <var-decl name='output' type-id='2f3d725a' visibility='default'/>
      </data-member>
    </class-decl>
    <typedef-decl name='parrun_move_desc' type-id='ad3e63dd' id='b7787164'/>
    <qualified-type-def type-id='b7787164' const='yes' id='6f17a874'/>
    <pointer-type-def type-id='6f17a874' size-in-bits='64' id='403e0bfa'/>
    <class-decl name='parrun_job' is-struct='yes' visibility='default' is-declaration-only='yes' id='b44c8718'/>
    <function-decl name='parrun_gather' mangled-name='parrun_gather' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='parrun_gather@@PARRUN_0'>
      <parameter type-id='cfec5a39'/>
      <parameter type-id='403e0bfa'/>
      <return type-id='d7532bf7'/>
    </function-decl>
    <function-decl name='parrun_scatter' mangled-name='parrun_scatter' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='parrun_scatter@@PARRUN_0'>
      <parameter type-id='cfec5a39'/>
      <parameter type-id='403e0bfa'/>
      <return type-id='d7532bf7'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='lib/ops/quantile/quantile.c' language='LANG_C99'>
    <class-decl name='parrun_quantile_desc' size-in-bits='768' is-struct='yes' visibility='default' id='945d7f4d'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='size' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='type' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='fraction' type-id='a0eb0f08' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='count' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='input' type-id='2f3d725a' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='384'>
        <var-decl name='count_in' type-id='2f3d725a' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='576'>
        <var-decl name='output' type-id='2f3d725a' visibility='default'/>
      </data-member>
    </class-decl>
    <typedef-decl name='parrun_quantile_desc' type-id='945d7f4d' id='772e8244'/>
    <qualified-type-def type-id='772e8244' const='yes' id='4b215754'/>
    <pointer-type-def type-id='4b215754' size-in-bits='64' id='c37cbb5a'/>
    <class-decl name='parrun_job' is-struct='yes' visibility='default' is-declaration-only='yes' id='b44c8719'/>
    <function-decl name='parrun_quantile' mangled-name='parrun_quantile' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='parrun_quantile@@PARRUN_0'>
      <parameter type-id='cfec5a39'/>
      <parameter type-id='c37cbb5a'/>
      <return type-id='d7532bf7'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='lib/ops/reduce/reduce.c' language='LANG_C99'>
    <class-decl name='parrun_reduce_desc' size-in-bits='960' is-struct='yes' visibility='default' id='9be2b8fc'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='size' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='type' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='operation' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='96'>
        <var-decl name='reserved' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='count' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='input' type-id='2f3d725a' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='384'>
        <var-decl name='count_in' type-id='2f3d725a' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='576'>
        <var-decl name='output' type-id='2f3d725a' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='768'>
        <var-decl name='index_out' type-id='2f3d725a' visibility='default'/>
      </data-member>
    </class-decl>
    <typedef-decl name='parrun_reduce_desc' type-id='9be2b8fc' id='8efc18e1'/>
    <qualified-type-def type-id='8efc18e1' const='yes' id='5827f6d1'/>
    <pointer-type-def type-id='5827f6d1' size-in-bits='64' id='c1e9cd21'/>
    <class-decl name='parrun_job' is-struct='yes' visibility='default' is-declaration-only='yes' id='b44c871a'/>
    <function-decl name='parrun_reduce' mangled-name='parrun_reduce' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='parrun_reduce@@PARRUN_0'>
      <parameter type-id='cfec5a39'/>
      <parameter type-id='c1e9cd21'/>
      <return type-id='d7532bf7'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='lib/ops/scan/scan.c' language='LANG_C99'>
    <class-decl name='parrun_scan_desc' size-in-bits='896' is-struct='yes' visibility='default' id='9e458a7d'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='size' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='type' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='operation' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='96'>
        <var-decl name='flags' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='output_type' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='160'>
        <var-decl name='reserved' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='count' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='initial' type-id='eaa32e2f' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='input' type-id='2f3d725a' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='512'>
        <var-decl name='count_in' type-id='2f3d725a' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='704'>
        <var-decl name='output' type-id='2f3d725a' visibility='default'/>
      </data-member>
    </class-decl>
    <typedef-decl name='parrun_scan_desc' type-id='9e458a7d' id='144582e8'/>
    <qualified-type-def type-id='144582e8' const='yes' id='a129f1f8'/>
    <pointer-type-def type-id='a129f1f8' size-in-bits='64' id='8707ad96'/>
    <class-decl name='parrun_job' is-struct='yes' visibility='default' is-declaration-only='yes' id='b44c871b'/>
    <function-decl name='parrun_scan' mangled-name='parrun_scan' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='parrun_scan@@PARRUN_0'>
      <parameter type-id='cfec5a39'/>
      <parameter type-id='8707ad96'/>
      <return type-id='d7532bf7'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='lib/ops/select/select.c' language='LANG_C99'>
    <class-decl name='parrun_select_desc' size-in-bits='1216' is-struct='yes' visibility='default' id='4200c956'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='size' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='type' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='keep' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='96'>
        <var-decl name='index_type' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='count' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='operand' type-id='eaa32e2f' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='input' type-id='2f3d725a' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='448'>
        <var-decl name='marks' type-id='2f3d725a' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='640'>
        <var-decl name='count_in' type-id='2f3d725a' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='832'>
        <var-decl name='output' type-id='2f3d725a' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1024'>
        <var-decl name='count_out' type-id='2f3d725a' visibility='default'/>
      </data-member>
    </class-decl>
    <typedef-decl name='parrun_select_desc' type-id='4200c956' id='b55bdfcf'/>
    <qualified-type-def type-id='b55bdfcf' const='yes' id='734c263f'/>
    <pointer-type-def type-id='734c263f' size-in-bits='64' id='95dff30f'/>
    <class-decl name='parrun_job' is-struct='yes' visibility='default' is-declaration-only='yes' id='b44c871c'/>
    <function-decl name='parrun_select' mangled-name='parrun_select' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='parrun_select@@PARRUN_0'>
      <parameter type-id='cfec5a39'/>
      <parameter type-id='95dff30f'/>
      <return type-id='d7532bf7'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='lib/ops/signal/record.c' language='LANG_C99'>
    <class-decl name='parrun_spectrum_desc' size-in-bits='1024' is-struct='yes' visibility='default' id='021cf843'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='size' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='type' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='window' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='96'>
        <var-decl name='flags' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='channels' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='160'>
        <var-decl name='reserved' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='window_parameter' type-id='a0eb0f08' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='rate' type-id='a0eb0f08' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='frames' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='384'>
        <var-decl name='frame_stride' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='448'>
        <var-decl name='length' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='512'>
        <var-decl name='hop' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='576'>
        <var-decl name='output_row_stride' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='640'>
        <var-decl name='input' type-id='2f3d725a' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='832'>
        <var-decl name='output' type-id='2f3d725a' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='parrun_window_desc' size-in-bits='832' is-struct='yes' visibility='default' id='e492f3b2'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='size' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='type' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='window' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='96'>
        <var-decl name='flags' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='window_parameter' type-id='a0eb0f08' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='length' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='rows' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='input_row_stride' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='384'>
        <var-decl name='output_row_stride' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='448'>
        <var-decl name='input' type-id='2f3d725a' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='640'>
        <var-decl name='output' type-id='2f3d725a' visibility='default'/>
      </data-member>
    </class-decl>
    <typedef-decl name='parrun_spectrum_desc' type-id='021cf843' id='331f7c32'/>
    <typedef-decl name='parrun_window_desc' type-id='e492f3b2' id='a09bdf7f'/>
    <qualified-type-def type-id='331f7c32' const='yes' id='7a29ad42'/>
    <pointer-type-def type-id='7a29ad42' size-in-bits='64' id='b79bfab8'/>
    <qualified-type-def type-id='a09bdf7f' const='yes' id='a445d12f'/>
    <pointer-type-def type-id='a445d12f' size-in-bits='64' id='9ee80adf'/>
    <class-decl name='parrun_job' is-struct='yes' visibility='default' is-declaration-only='yes' id='b44c871d'/>
    <function-decl name='parrun_window' mangled-name='parrun_window' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='parrun_window@@PARRUN_0'>
      <parameter type-id='cfec5a39'/>
      <parameter type-id='9ee80adf'/>
      <return type-id='d7532bf7'/>
    </function-decl>
    <function-decl name='parrun_spectrum_segments' mangled-name='parrun_spectrum_segments' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='parrun_spectrum_segments@@PARRUN_0'>
      <parameter type-id='b79bfab8'/>
      <return type-id='9c313c2d'/>
    </function-decl>
    <function-decl name='parrun_spectrum' mangled-name='parrun_spectrum' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='parrun_spectrum@@PARRUN_0'>
      <parameter type-id='cfec5a39'/>
      <parameter type-id='b79bfab8'/>
      <return type-id='d7532bf7'/>
    </function-decl>
    <function-decl name='parrun_spectrogram' mangled-name='parrun_spectrogram' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='parrun_spectrogram@@PARRUN_0'>
      <parameter type-id='cfec5a39'/>
      <parameter type-id='b79bfab8'/>
      <return type-id='d7532bf7'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='lib/ops/sort/sort.c' language='LANG_C99'>
    <class-decl name='parrun_sort_desc' size-in-bits='1408' is-struct='yes' visibility='default' id='b96cce1e'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='size' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='key_type' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='value_type' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='96'>
        <var-decl name='index_type' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='flags' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='160'>
        <var-decl name='reserved' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='count' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='keys' type-id='2f3d725a' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='448'>
        <var-decl name='values' type-id='2f3d725a' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='640'>
        <var-decl name='count_in' type-id='2f3d725a' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='832'>
        <var-decl name='keys_out' type-id='2f3d725a' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1024'>
        <var-decl name='values_out' type-id='2f3d725a' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1216'>
        <var-decl name='indices_out' type-id='2f3d725a' visibility='default'/>
      </data-member>
    </class-decl>
    <typedef-decl name='parrun_sort_desc' type-id='b96cce1e' id='1bd7ff63'/>
    <qualified-type-def type-id='1bd7ff63' const='yes' id='6baa33b3'/>
    <pointer-type-def type-id='6baa33b3' size-in-bits='64' id='15ef39db'/>
    <class-decl name='parrun_buffer' is-struct='yes' visibility='default' is-declaration-only='yes' id='a92a9749'/>
    <class-decl name='parrun_job' is-struct='yes' visibility='default' is-declaration-only='yes' id='b44c871e'/>
    <function-decl name='parrun_sort' mangled-name='parrun_sort' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='parrun_sort@@PARRUN_0'>
      <parameter type-id='cfec5a39'/>
      <parameter type-id='15ef39db'/>
      <return type-id='d7532bf7'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='lib/ops/transpose/record.c' language='LANG_C99'>
    <class-decl name='parrun_transpose_desc' size-in-bits='960' is-struct='yes' visibility='default' id='f8640387'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='size' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='type' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='rows' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='columns' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='channels' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='batch' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='input_row_stride' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='384'>
        <var-decl name='output_row_stride' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='448'>
        <var-decl name='input_batch_stride' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='512'>
        <var-decl name='output_batch_stride' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='576'>
        <var-decl name='input' type-id='2f3d725a' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='768'>
        <var-decl name='output' type-id='2f3d725a' visibility='default'/>
      </data-member>
    </class-decl>
    <typedef-decl name='parrun_transpose_desc' type-id='f8640387' id='86d796a0'/>
    <qualified-type-def type-id='86d796a0' const='yes' id='a4405f10'/>
    <pointer-type-def type-id='a4405f10' size-in-bits='64' id='cb55e84e'/>
    <class-decl name='parrun_job' is-struct='yes' visibility='default' is-declaration-only='yes' id='b44c871f'/>
    <function-decl name='parrun_transpose' mangled-name='parrun_transpose' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='parrun_transpose@@PARRUN_0'>
      <parameter type-id='cfec5a39'/>
      <parameter type-id='cb55e84e'/>
      <return type-id='d7532bf7'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='lib/query/compile/compiler.c' language='LANG_C99'>
    <class-decl name='parrun_mistake' size-in-bits='2176' is-struct='yes' visibility='default' id='abbadf3a'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='size' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='kind' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='offset' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='96'>
        <var-decl name='length' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='message' type-id='d1617432' visibility='default'/>
      </data-member>
    </class-decl>
    <typedef-decl name='parrun_mistake' type-id='abbadf3a' id='e23bb9ab'/>
    <pointer-type-def type-id='e23bb9ab' size-in-bits='64' id='674c7c38'/>
    <class-decl name='parrun_context' is-struct='yes' visibility='default' is-declaration-only='yes' id='774efb6b'/>
    <function-decl name='parrun_query_check' mangled-name='parrun_query_check' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='parrun_query_check@@PARRUN_0'>
      <parameter type-id='3eabdf81'/>
      <parameter type-id='80f4b756'/>
      <parameter type-id='674c7c38'/>
      <return type-id='d7532bf7'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='lib/query/launch.c' language='LANG_C99'>
    <type-decl name='double' size-in-bits='64' id='a0eb0f08'/>
    <class-decl name='parrun_column_data' size-in-bits='128' is-struct='yes' visibility='default' id='8a2c2041'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='values' type-id='f5d5daae' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='present' type-id='f5d5daae' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='parrun_query_args' size-in-bits='576' is-struct='yes' visibility='default' id='5853e662'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='size' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='reserved' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='rows' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='first_row' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='inputs' type-id='3899c606' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='outputs' type-id='3899c606' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='kept' type-id='f5d5daae' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='384'>
        <var-decl name='before' type-id='a76eeb12' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='448'>
        <var-decl name='result' type-id='614b92bf' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='512'>
        <var-decl name='answer' type-id='7408d286' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='parrun_result' size-in-bits='2048' is-struct='yes' visibility='default' id='d1e6d157'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='rows' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='count' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='skipped' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='state' type-id='f4b7d567' visibility='default'/>
      </data-member>
    </class-decl>
    <typedef-decl name='parrun_column_data' type-id='8a2c2041' id='1432a538'/>
    <typedef-decl name='parrun_query' type-id='d648ac02' id='9410440b'/>
    <typedef-decl name='parrun_query_args' type-id='5853e662' id='4fceb791'/>
    <typedef-decl name='parrun_result' type-id='d1e6d157' id='d9126afc'/>
    <array-type-def dimensions='1' type-id='9c313c2d' size-in-bits='1856' id='f4b7d567'>
      <subrange length='29' type-id='f0981eec' id='01b8f6fa'/>
    </array-type-def>
    <qualified-type-def type-id='1432a538' const='yes' id='075c7d88'/>
    <pointer-type-def type-id='075c7d88' size-in-bits='64' id='3899c606'/>
    <qualified-type-def type-id='4fceb791' const='yes' id='14f02301'/>
    <pointer-type-def type-id='14f02301' size-in-bits='64' id='21075cb1'/>
    <qualified-type-def type-id='d9126afc' const='yes' id='cf911bcc'/>
    <pointer-type-def type-id='cf911bcc' size-in-bits='64' id='a76eeb12'/>
    <pointer-type-def type-id='a0eb0f08' size-in-bits='64' id='7408d286'/>
    <pointer-type-def type-id='9410440b' size-in-bits='64' id='b8512e00'/>
    <pointer-type-def type-id='d9126afc' size-in-bits='64' id='614b92bf'/>
    <class-decl name='parrun_buffer' is-struct='yes' visibility='default' is-declaration-only='yes' id='a92a974a'/>
    <class-decl name='parrun_job' is-struct='yes' visibility='default' is-declaration-only='yes' id='b44c8720'/>
    <class-decl name='parrun_query' is-struct='yes' visibility='default' is-declaration-only='yes' id='d648ac02'/>
    <function-decl name='parrun_launch_query' mangled-name='parrun_launch_query' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='parrun_launch_query@@PARRUN_0'>
      <parameter type-id='cfec5a39'/>
      <parameter type-id='b8512e00'/>
      <parameter type-id='21075cb1'/>
      <return type-id='d7532bf7'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='lib/query/query.c' language='LANG_C99'>
    <class-decl name='parrun_column' size-in-bits='128' is-struct='yes' visibility='default' id='9b1b7c74'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='name' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='type' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='96'>
        <var-decl name='flags' type-id='8f92235e' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='parrun_query_desc' size-in-bits='256' is-struct='yes' visibility='default' id='7aa5dc72'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='size' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='flags' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='text' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='columns' type-id='1f12baaf' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='column_count' type-id='b59d7dce' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='parrun_query_info' size-in-bits='256' is-struct='yes' visibility='default' id='039a7303'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='size' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='statistic' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='traits' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='96'>
        <var-decl name='output_count' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='outputs' type-id='1f12baaf' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='reads' type-id='9f7200cf' visibility='default'/>
      </data-member>
    </class-decl>
    <typedef-decl name='__uint8_t' type-id='002ac4a6' id='c51d6389'/>
    <typedef-decl name='parrun_column' type-id='9b1b7c74' id='71d3b62f'/>
    <typedef-decl name='parrun_query_desc' type-id='7aa5dc72' id='7dbd399d'/>
    <typedef-decl name='parrun_query_info' type-id='039a7303' id='b918d620'/>
    <typedef-decl name='uint8_t' type-id='c51d6389' id='b96825af'/>
    <type-decl name='unsigned char' size-in-bits='8' id='002ac4a6'/>
    <qualified-type-def type-id='71d3b62f' const='yes' id='c79183df'/>
    <pointer-type-def type-id='c79183df' size-in-bits='64' id='1f12baaf'/>
    <qualified-type-def type-id='9410440b' const='yes' id='08ba6d7b'/>
    <pointer-type-def type-id='08ba6d7b' size-in-bits='64' id='0e7a1683'/>
    <qualified-type-def type-id='7dbd399d' const='yes' id='1952d5ed'/>
    <pointer-type-def type-id='1952d5ed' size-in-bits='64' id='a4668845'/>
    <qualified-type-def type-id='b96825af' const='yes' id='2b61797f'/>
    <pointer-type-def type-id='2b61797f' size-in-bits='64' id='9f7200cf'/>
    <pointer-type-def type-id='b8512e00' size-in-bits='64' id='51cbac1e'/>
    <pointer-type-def type-id='b918d620' size-in-bits='64' id='acdf3923'/>
    <class-decl name='parrun_buffer' is-struct='yes' visibility='default' is-declaration-only='yes' id='a92a974b'/>
    <class-decl name='parrun_context' is-struct='yes' visibility='default' is-declaration-only='yes' id='774efb6c'/>
    <class-decl name='parrun_job' is-struct='yes' visibility='default' is-declaration-only='yes' id='b44c8721'/>
    <function-decl name='parrun_query_create' mangled-name='parrun_query_create' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='parrun_query_create@@PARRUN_0'>
      <parameter type-id='3eabdf81'/>
      <parameter type-id='a4668845'/>
      <parameter type-id='51cbac1e'/>
      <parameter type-id='674c7c38'/>
      <return type-id='d7532bf7'/>
    </function-decl>
    <function-decl name='parrun_query_destroy' mangled-name='parrun_query_destroy' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='parrun_query_destroy@@PARRUN_0'>
      <parameter type-id='b8512e00'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='parrun_query_get_info' mangled-name='parrun_query_get_info' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='parrun_query_get_info@@PARRUN_0'>
      <parameter type-id='0e7a1683'/>
      <parameter type-id='acdf3923'/>
      <return type-id='d7532bf7'/>
    </function-decl>
    <function-decl name='parrun_query_literal' mangled-name='parrun_query_literal' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='parrun_query_literal@@PARRUN_0'>
      <parameter type-id='0e7a1683'/>
      <parameter type-id='8f92235e'/>
      <return type-id='80f4b756'/>
    </function-decl>
    <function-decl name='parrun_query_is_full' mangled-name='parrun_query_is_full' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='parrun_query_is_full@@PARRUN_0'>
      <parameter type-id='0e7a1683'/>
      <parameter type-id='a76eeb12'/>
      <return type-id='95e97e5e'/>
    </function-decl>
    <function-decl name='parrun_aggregate' mangled-name='parrun_aggregate' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='parrun_aggregate@@PARRUN_0'>
      <parameter type-id='cfec5a39'/>
      <parameter type-id='f5d5daae'/>
      <parameter type-id='7e171d85'/>
      <parameter type-id='9c313c2d'/>
      <parameter type-id='80f4b756'/>
      <parameter type-id='7408d286'/>
      <return type-id='d7532bf7'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='lib/query/result.c' language='LANG_C99'>
    <enum-decl name='parrun_statistic' id='ef43d729'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='PARRUN_NO_STATISTIC' value='0'/>
      <enumerator name='PARRUN_STATISTIC_COUNT' value='1'/>
      <enumerator name='PARRUN_STATISTIC_SUM' value='2'/>
      <enumerator name='PARRUN_STATISTIC_MEAN' value='3'/>
      <enumerator name='PARRUN_STATISTIC_STD' value='4'/>
      <enumerator name='PARRUN_STATISTIC_MIN' value='5'/>
      <enumerator name='PARRUN_STATISTIC_MAX' value='6'/>
      <enumerator name='PARRUN_STATISTIC_ALL' value='7'/>
    </enum-decl>
    <class-decl name='parrun_number' size-in-bits='256' is-struct='yes' visibility='default' id='3782094b'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='type' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='reserved' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='integer' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='real' type-id='a0eb0f08' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='imaginary' type-id='a0eb0f08' visibility='default'/>
      </data-member>
    </class-decl>
    <typedef-decl name='parrun_number' type-id='3782094b' id='56553448'/>
    <typedef-decl name='parrun_statistic' type-id='ef43d729' id='5f93e575'/>
    <pointer-type-def type-id='56553448' size-in-bits='64' id='b5d9d35b'/>
    <function-decl name='parrun_result_merge' mangled-name='parrun_result_merge' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='parrun_result_merge@@PARRUN_0'>
      <parameter type-id='614b92bf'/>
      <parameter type-id='a76eeb12'/>
      <return type-id='d7532bf7'/>
    </function-decl>
    <function-decl name='parrun_result_get_number' mangled-name='parrun_result_get_number' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='parrun_result_get_number@@PARRUN_0'>
      <parameter type-id='a76eeb12'/>
      <parameter type-id='5f93e575'/>
      <parameter type-id='b5d9d35b'/>
      <return type-id='d7532bf7'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='lib/reflect/reflect.c' language='LANG_C99'>
    <pointer-type-def type-id='7e171d85' size-in-bits='64' id='c0beeb14'/>
    <pointer-type-def type-id='b59d7dce' size-in-bits='64' id='78c01427'/>
    <pointer-type-def type-id='9c313c2d' size-in-bits='64' id='5d6479ae'/>
    <function-decl name='parrun_get_layout' mangled-name='parrun_get_layout' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='parrun_get_layout@@PARRUN_0'>
      <parameter type-id='80f4b756'/>
      <parameter type-id='78c01427'/>
      <parameter type-id='78c01427'/>
      <parameter type-id='c0beeb14'/>
      <return type-id='d7532bf7'/>
    </function-decl>
    <function-decl name='parrun_get_constant' mangled-name='parrun_get_constant' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='parrun_get_constant@@PARRUN_0'>
      <parameter type-id='80f4b756'/>
      <parameter type-id='5d6479ae'/>
      <return type-id='d7532bf7'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='lib/simd/isa.c' language='LANG_C99'>
    <function-decl name='parrun_isa_name' mangled-name='parrun_isa_name' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='parrun_isa_name@@PARRUN_0'>
      <parameter type-id='10620944'/>
      <return type-id='80f4b756'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='lib/task/fork.c' language='LANG_C99'>
    <class-decl name='parrun_context' is-struct='yes' visibility='default' is-declaration-only='yes' id='774efb6d'/>
    <function-decl name='parrun_spawn' mangled-name='parrun_spawn' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='parrun_spawn@@PARRUN_0'>
      <parameter type-id='3eabdf81'/>
      <parameter type-id='bc6a73d8'/>
      <parameter type-id='d3dc3737'/>
      <parameter type-id='eaa32e2f'/>
      <return type-id='d7532bf7'/>
    </function-decl>
    <function-decl name='parrun_join' mangled-name='parrun_join' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='parrun_join@@PARRUN_0'>
      <parameter type-id='bc6a73d8'/>
      <return type-id='d7532bf7'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='lib/task/graph.c' language='LANG_C99'>
    <typedef-decl name='parrun_graph' type-id='1d0eed66' id='6db3586f'/>
    <typedef-decl name='parrun_task' type-id='d5ee9f63' id='bc790724'/>
    <typedef-decl name='parrun_task_fn' type-id='e2022826' id='e49034b1'/>
    <qualified-type-def type-id='6db3586f' const='yes' id='578b1b9f'/>
    <pointer-type-def type-id='578b1b9f' size-in-bits='64' id='84fc9def'/>
    <pointer-type-def type-id='6db3586f' size-in-bits='64' id='5e896e0c'/>
    <pointer-type-def type-id='5e896e0c' size-in-bits='64' id='f85865d2'/>
    <pointer-type-def type-id='bc790724' size-in-bits='64' id='3eda3263'/>
    <pointer-type-def type-id='e49034b1' size-in-bits='64' id='136ac98e'/>
    <pointer-type-def type-id='8f92235e' size-in-bits='64' id='90421557'/>
    <class-decl name='parrun_context' is-struct='yes' visibility='default' is-declaration-only='yes' id='774efb6e'/>
    <class-decl name='parrun_job' is-struct='yes' visibility='default' is-declaration-only='yes' id='b44c8722'/>
    <class-decl name='parrun_task' is-struct='yes' visibility='default' is-declaration-only='yes' id='d5ee9f63'/>
    <class-decl name='parrun_graph' is-struct='yes' visibility='default' is-declaration-only='yes' id='1d0eed66'/>
    <function-decl name='parrun_graph_create' mangled-name='parrun_graph_create' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='parrun_graph_create@@PARRUN_0'>
      <parameter type-id='3eabdf81'/>
      <parameter type-id='f85865d2'/>
      <return type-id='d7532bf7'/>
    </function-decl>
    <function-decl name='parrun_graph_destroy' mangled-name='parrun_graph_destroy' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='parrun_graph_destroy@@PARRUN_0'>
      <parameter type-id='5e896e0c'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='parrun_graph_task' mangled-name='parrun_graph_task' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='parrun_graph_task@@PARRUN_0'>
      <parameter type-id='84fc9def'/>
      <return type-id='3eda3263'/>
    </function-decl>
    <function-decl name='parrun_graph_add_call' mangled-name='parrun_graph_add_call' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='parrun_graph_add_call@@PARRUN_0'>
      <parameter type-id='5e896e0c'/>
      <parameter type-id='136ac98e'/>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='90421557'/>
      <return type-id='d7532bf7'/>
    </function-decl>
    <function-decl name='parrun_graph_add_job' mangled-name='parrun_graph_add_job' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='parrun_graph_add_job@@PARRUN_0'>
      <parameter type-id='5e896e0c'/>
      <parameter type-id='cfec5a39'/>
      <parameter type-id='90421557'/>
      <return type-id='d7532bf7'/>
    </function-decl>
    <function-decl name='parrun_graph_add_edge' mangled-name='parrun_graph_add_edge' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='parrun_graph_add_edge@@PARRUN_0'>
      <parameter type-id='5e896e0c'/>
      <parameter type-id='8f92235e'/>
      <parameter type-id='8f92235e'/>
      <return type-id='d7532bf7'/>
    </function-decl>
    <function-decl name='parrun_graph_prepare' mangled-name='parrun_graph_prepare' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='parrun_graph_prepare@@PARRUN_0'>
      <parameter type-id='5e896e0c'/>
      <return type-id='d7532bf7'/>
    </function-decl>
    <function-decl name='parrun_graph_submit' mangled-name='parrun_graph_submit' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='parrun_graph_submit@@PARRUN_0'>
      <parameter type-id='5e896e0c'/>
      <parameter type-id='3eda3263'/>
      <return type-id='d7532bf7'/>
    </function-decl>
    <function-decl name='parrun_graph_run' mangled-name='parrun_graph_run' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='parrun_graph_run@@PARRUN_0'>
      <parameter type-id='5e896e0c'/>
      <return type-id='d7532bf7'/>
    </function-decl>
    <function-type size-in-bits='64' id='e2022826'>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='3eda3263'/>
      <return type-id='d7532bf7'/>
    </function-type>
  </abi-instr>
  <abi-instr address-size='64' path='lib/task/loop.c' language='LANG_C99'>
    <typedef-decl name='parrun_for_fn' type-id='7c5064e4' id='06c2f295'/>
    <pointer-type-def type-id='06c2f295' size-in-bits='64' id='b305ede0'/>
    <class-decl name='parrun_context' is-struct='yes' visibility='default' is-declaration-only='yes' id='774efb6f'/>
    <function-decl name='parrun_for' mangled-name='parrun_for' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='parrun_for@@PARRUN_0'>
      <parameter type-id='3eabdf81'/>
      <parameter type-id='b59d7dce'/>
      <parameter type-id='b305ede0'/>
      <parameter type-id='eaa32e2f'/>
      <return type-id='d7532bf7'/>
    </function-decl>
    <function-type size-in-bits='64' id='7c5064e4'>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='b59d7dce'/>
      <parameter type-id='b59d7dce'/>
      <return type-id='48b5725f'/>
    </function-type>
  </abi-instr>
  <abi-instr address-size='64' path='lib/task/pipeline.c' language='LANG_C99'>
    <class-decl name='parrun_item' size-in-bits='384' is-struct='yes' visibility='default' id='425af9fd'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='size' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='reserved' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='index' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='data' type-id='eaa32e2f' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='data_size' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='task' type-id='3eda3263' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='message' type-id='26a90f95' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='parrun_pipeline_desc' size-in-bits='448' is-struct='yes' visibility='default' id='510c73b0'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='size' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='limit' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='stages' type-id='db1e15ed' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='stage_count' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='item_size' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='user' type-id='eaa32e2f' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='clean_up' type-id='debb4ee8' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='384'>
        <var-decl name='parent' type-id='3eda3263' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='parrun_stage' size-in-bits='128' is-struct='yes' visibility='default' id='541d8148'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='run' type-id='65c601c5' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='kind' type-id='b59d7dce' visibility='default'/>
      </data-member>
    </class-decl>
    <typedef-decl name='parrun_item' type-id='425af9fd' id='1d145fce'/>
    <typedef-decl name='parrun_pipeline_desc' type-id='510c73b0' id='f01b1a5d'/>
    <typedef-decl name='parrun_stage' type-id='541d8148' id='44b7e9a5'/>
    <typedef-decl name='parrun_stage_fn' type-id='7edc32e7' id='f7f69262'/>
    <qualified-type-def type-id='1d145fce' const='yes' id='c3d01b3e'/>
    <pointer-type-def type-id='c3d01b3e' size-in-bits='64' id='549aa07c'/>
    <qualified-type-def type-id='f01b1a5d' const='yes' id='d1f88b8d'/>
    <pointer-type-def type-id='d1f88b8d' size-in-bits='64' id='3143d7e5'/>
    <qualified-type-def type-id='44b7e9a5' const='yes' id='16763a55'/>
    <pointer-type-def type-id='16763a55' size-in-bits='64' id='db1e15ed'/>
    <pointer-type-def type-id='f7f69262' size-in-bits='64' id='65c601c5'/>
    <pointer-type-def type-id='3eda3263' size-in-bits='64' id='3a7d28eb'/>
    <class-decl name='parrun_context' is-struct='yes' visibility='default' is-declaration-only='yes' id='774efb70'/>
    <function-decl name='parrun_pipeline_start' mangled-name='parrun_pipeline_start' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='parrun_pipeline_start@@PARRUN_0'>
      <parameter type-id='3eabdf81'/>
      <parameter type-id='3143d7e5'/>
      <parameter type-id='3a7d28eb'/>
      <return type-id='d7532bf7'/>
    </function-decl>
    <function-type size-in-bits='64' id='7edc32e7'>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='549aa07c'/>
      <return type-id='d7532bf7'/>
    </function-type>
  </abi-instr>
  <abi-instr address-size='64' path='lib/task/task.c' language='LANG_C99'>
    <class-decl name='parrun_task_desc' size-in-bits='512' is-struct='yes' visibility='default' id='01f08db5'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='size' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='flags' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='run' type-id='136ac98e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='job' type-id='cfec5a39' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='user' type-id='eaa32e2f' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='user_size' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='parent' type-id='3eda3263' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='384'>
        <var-decl name='after' type-id='45cf7d96' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='448'>
        <var-decl name='after_count' type-id='b59d7dce' visibility='default'/>
      </data-member>
    </class-decl>
    <typedef-decl name='parrun_task_desc' type-id='01f08db5' id='9ece462c'/>
    <qualified-type-def type-id='bc790724' const='yes' id='88185534'/>
    <pointer-type-def type-id='88185534' size-in-bits='64' id='5c4dfe3a'/>
    <qualified-type-def type-id='9ece462c' const='yes' id='87a829dc'/>
    <pointer-type-def type-id='87a829dc' size-in-bits='64' id='83ba0e42'/>
    <qualified-type-def type-id='3eda3263' const='yes' id='f764e1f8'/>
    <pointer-type-def type-id='f764e1f8' size-in-bits='64' id='45cf7d96'/>
    <class-decl name='parrun_context' is-struct='yes' visibility='default' is-declaration-only='yes' id='774efb71'/>
    <class-decl name='parrun_job' is-struct='yes' visibility='default' is-declaration-only='yes' id='b44c8723'/>
    <function-decl name='parrun_task_start' mangled-name='parrun_task_start' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='parrun_task_start@@PARRUN_0'>
      <parameter type-id='3eabdf81'/>
      <parameter type-id='83ba0e42'/>
      <parameter type-id='3a7d28eb'/>
      <return type-id='d7532bf7'/>
    </function-decl>
    <function-decl name='parrun_task_create_group' mangled-name='parrun_task_create_group' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='parrun_task_create_group@@PARRUN_0'>
      <parameter type-id='3eabdf81'/>
      <parameter type-id='3eda3263'/>
      <parameter type-id='3a7d28eb'/>
      <return type-id='d7532bf7'/>
    </function-decl>
    <function-decl name='parrun_task_destroy' mangled-name='parrun_task_destroy' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='parrun_task_destroy@@PARRUN_0'>
      <parameter type-id='3eda3263'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='parrun_task_wait' mangled-name='parrun_task_wait' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='parrun_task_wait@@PARRUN_0'>
      <parameter type-id='3eda3263'/>
      <parameter type-id='9c313c2d'/>
      <return type-id='d7532bf7'/>
    </function-decl>
    <function-decl name='parrun_task_cancel' mangled-name='parrun_task_cancel' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='parrun_task_cancel@@PARRUN_0'>
      <parameter type-id='3eda3263'/>
      <return type-id='d7532bf7'/>
    </function-decl>
    <function-decl name='parrun_task_fail' mangled-name='parrun_task_fail' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='parrun_task_fail@@PARRUN_0'>
      <parameter type-id='3eda3263'/>
      <parameter type-id='d7532bf7'/>
      <parameter type-id='80f4b756'/>
      <return type-id='d7532bf7'/>
    </function-decl>
    <function-decl name='parrun_task_is_stopping' mangled-name='parrun_task_is_stopping' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='parrun_task_is_stopping@@PARRUN_0'>
      <parameter type-id='5c4dfe3a'/>
      <return type-id='95e97e5e'/>
    </function-decl>
    <function-decl name='parrun_task_error' mangled-name='parrun_task_error' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='parrun_task_error@@PARRUN_0'>
      <parameter type-id='5c4dfe3a'/>
      <return type-id='80f4b756'/>
    </function-decl>
    <function-decl name='parrun_task_data' mangled-name='parrun_task_data' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='parrun_task_data@@PARRUN_0'>
      <parameter type-id='5c4dfe3a'/>
      <return type-id='eaa32e2f'/>
    </function-decl>
    <function-decl name='parrun_task_input' mangled-name='parrun_task_input' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='parrun_task_input@@PARRUN_0'>
      <parameter type-id='5c4dfe3a'/>
      <parameter type-id='b59d7dce'/>
      <return type-id='3eda3263'/>
    </function-decl>
    <function-decl name='parrun_task_cause' mangled-name='parrun_task_cause' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='parrun_task_cause@@PARRUN_0'>
      <parameter type-id='5c4dfe3a'/>
      <return type-id='b59d7dce'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='lib/task/tiles.c' language='LANG_C99'>
    <array-type-def dimensions='1' type-id='b59d7dce' size-in-bits='192' id='3160e158'>
      <subrange length='3' type-id='f0981eec' id='56f209d2'/>
    </array-type-def>
    <class-decl name='parrun_loop_desc' size-in-bits='896' is-struct='yes' visibility='default' id='773ea26c'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='size' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='dimensions' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='count' type-id='3160e158' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='tile' type-id='3160e158' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='448'>
        <var-decl name='body' type-id='1097f4b7' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='512'>
        <var-decl name='user' type-id='eaa32e2f' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='576'>
        <var-decl name='scratch_size' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='640'>
        <var-decl name='combine' type-id='65eb7b56' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='704'>
        <var-decl name='result' type-id='eaa32e2f' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='768'>
        <var-decl name='result_size' type-id='b59d7dce' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='832'>
        <var-decl name='task' type-id='5c4dfe3a' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='parrun_tile' size-in-bits='576' is-struct='yes' visibility='default' id='7d377ada'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='size' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='worker' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='begin' type-id='3160e158' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='end' type-id='3160e158' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='448'>
        <var-decl name='scratch' type-id='eaa32e2f' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='512'>
        <var-decl name='partial' type-id='eaa32e2f' visibility='default'/>
      </data-member>
    </class-decl>
    <typedef-decl name='parrun_combine_fn' type-id='d3554da0' id='f1e71467'/>
    <typedef-decl name='parrun_loop_desc' type-id='773ea26c' id='72fd5dd5'/>
    <typedef-decl name='parrun_tile' type-id='7d377ada' id='5bc65331'/>
    <typedef-decl name='parrun_tile_fn' type-id='b47c1940' id='5a98d8fe'/>
    <qualified-type-def type-id='72fd5dd5' const='yes' id='6ea5dee5'/>
    <pointer-type-def type-id='6ea5dee5' size-in-bits='64' id='fe1dbfdd'/>
    <qualified-type-def type-id='5bc65331' const='yes' id='2715ef61'/>
    <pointer-type-def type-id='2715ef61' size-in-bits='64' id='d287b311'/>
    <pointer-type-def type-id='f1e71467' size-in-bits='64' id='65eb7b56'/>
    <pointer-type-def type-id='5a98d8fe' size-in-bits='64' id='1097f4b7'/>
    <class-decl name='parrun_context' is-struct='yes' visibility='default' is-declaration-only='yes' id='774efb72'/>
    <class-decl name='parrun_task' is-struct='yes' visibility='default' is-declaration-only='yes' id='d5ee9f64'/>
    <function-decl name='parrun_loop' mangled-name='parrun_loop' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='parrun_loop@@PARRUN_0'>
      <parameter type-id='3eabdf81'/>
      <parameter type-id='fe1dbfdd'/>
      <return type-id='d7532bf7'/>
    </function-decl>
    <function-type size-in-bits='64' id='b47c1940'>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='d287b311'/>
      <return type-id='d7532bf7'/>
    </function-type>
    <function-type size-in-bits='64' id='d3554da0'>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='eaa32e2f'/>
      <return type-id='48b5725f'/>
    </function-type>
  </abi-instr>
</abi-corpus>

<abi-corpus version='2.1'>
  <elf-function-symbols>
    <elf-symbol name='use_parrun_access' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='use_parrun_backend' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='use_parrun_batch' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='use_parrun_batch_flag' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='use_parrun_binding' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='use_parrun_binding_kind' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='use_parrun_buffer_flag' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='use_parrun_by_key_desc' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='use_parrun_by_key_flag' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='use_parrun_column' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='use_parrun_column_data' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='use_parrun_column_flag' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='use_parrun_command' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='use_parrun_command_kind' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='use_parrun_config' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='use_parrun_copy_desc' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='use_parrun_device_costs' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='use_parrun_device_info' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='use_parrun_device_kind' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='use_parrun_estimate' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='use_parrun_feature' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='use_parrun_fft_desc' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='use_parrun_fft_flag' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='use_parrun_fork' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='use_parrun_grid' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='use_parrun_histogram_desc' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='use_parrun_histogram_flag' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='use_parrun_image_desc' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='use_parrun_image_filter' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='use_parrun_image_format' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='use_parrun_image_kind' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='use_parrun_image_shape' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='use_parrun_isa' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='use_parrun_item' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='use_parrun_keep' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='use_parrun_kernel_desc' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='use_parrun_limits' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='use_parrun_loadable' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='use_parrun_loop_desc' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='use_parrun_matmul_desc' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='use_parrun_matvec_desc' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='use_parrun_member' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='use_parrun_memory_use' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='use_parrun_mistake' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='use_parrun_mistake_kind' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='use_parrun_move_desc' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='use_parrun_native_call' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='use_parrun_number' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='use_parrun_operation' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='use_parrun_pipeline_desc' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='use_parrun_pixel_flag' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='use_parrun_policy' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='use_parrun_post' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='use_parrun_product_flag' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='use_parrun_quantile_desc' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='use_parrun_query_args' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='use_parrun_query_desc' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='use_parrun_query_flag' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='use_parrun_query_info' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='use_parrun_query_trait' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='use_parrun_range' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='use_parrun_reduce_desc' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='use_parrun_region' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='use_parrun_repeat' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='use_parrun_result' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='use_parrun_scan_desc' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='use_parrun_scan_flag' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='use_parrun_scheduler' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='use_parrun_scratch_use' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='use_parrun_select_desc' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='use_parrun_services' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='use_parrun_sharing' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='use_parrun_sharing_kind' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='use_parrun_signal_flag' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='use_parrun_sort_desc' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='use_parrun_sort_flag' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='use_parrun_span' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='use_parrun_spectrum_desc' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='use_parrun_stage' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='use_parrun_stage_kind' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='use_parrun_statistic' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='use_parrun_status' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='use_parrun_step_info' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='use_parrun_sweep' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='use_parrun_task_desc' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='use_parrun_task_flag' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='use_parrun_tile' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='use_parrun_trace_kind' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='use_parrun_trace_span' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='use_parrun_transpose_desc' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='use_parrun_type' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='use_parrun_window_desc' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='use_parrun_window_kind' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='use_parrun_yuv_flag' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
  </elf-function-symbols>
  <abi-instr address-size='64' path='types.c' language='LANG_C11'>
    <type-decl name='char' size-in-bits='8' id='a84c031d'/>
    <array-type-def dimensions='1' type-id='a84c031d' size-in-bits='2048' id='d1617432'>
      <subrange length='256' type-id='f0981eeb' id='36e5b9fa'/>
    </array-type-def>
    <array-type-def dimensions='1' type-id='a84c031d' size-in-bits='256' id='16dc656a'>
      <subrange length='32' type-id='f0981eeb' id='ae5bde82'/>
    </array-type-def>
    <type-decl name='double' size-in-bits='64' id='a0eb0f08'/>
    <enum-decl name='parrun_access' id='7a4656ef'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='PARRUN_READ' value='1'/>
      <enumerator name='PARRUN_WRITE' value='2'/>
      <enumerator name='PARRUN_READ_WRITE' value='3'/>
    </enum-decl>
    <enum-decl name='parrun_batch_flag' id='8200f2ca'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='PARRUN_BATCH_AWAITED' value='1'/>
      <enumerator name='PARRUN_BATCH_TIMED' value='2'/>
      <enumerator name='PARRUN_BATCH_ABANDONED' value='4'/>
    </enum-decl>
    <enum-decl name='parrun_binding_kind' id='51d91d11'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='PARRUN_BINDING_STORAGE' value='0'/>
      <enumerator name='PARRUN_BINDING_UNIFORM' value='1'/>
    </enum-decl>
    <enum-decl name='parrun_buffer_flag' id='abeaf51a'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='PARRUN_BUFFER_READ_ONLY' value='1'/>
      <enumerator name='PARRUN_BUFFER_ZERO_COPY' value='2'/>
      <enumerator name='PARRUN_BUFFER_OVERWRITTEN' value='4'/>
    </enum-decl>
    <enum-decl name='parrun_by_key_flag' id='4c3ab03b'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='PARRUN_BY_KEY_RUNS' value='1'/>
    </enum-decl>
    <enum-decl name='parrun_column_flag' id='554d48a6'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='PARRUN_COLUMN_OPTIONAL' value='1'/>
    </enum-decl>
    <enum-decl name='parrun_command_kind' id='1a3b7e29'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='PARRUN_COMMAND_DISPATCH' value='1'/>
      <enumerator name='PARRUN_COMMAND_COPY' value='2'/>
      <enumerator name='PARRUN_COMMAND_CLEAR' value='3'/>
      <enumerator name='PARRUN_COMMAND_UPLOAD' value='4'/>
      <enumerator name='PARRUN_COMMAND_DOWNLOAD' value='5'/>
    </enum-decl>
    <enum-decl name='parrun_device_kind' id='ebc43f72'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='PARRUN_DEVICE_UNUSABLE' value='0'/>
      <enumerator name='PARRUN_DEVICE_SOFTWARE' value='1'/>
      <enumerator name='PARRUN_DEVICE_CPU' value='2'/>
      <enumerator name='PARRUN_DEVICE_INTEGRATED' value='3'/>
      <enumerator name='PARRUN_DEVICE_DISCRETE' value='4'/>
    </enum-decl>
    <enum-decl name='parrun_feature' id='4fae0e19'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='PARRUN_FEATURE_NATIVE' value='1'/>
      <enumerator name='PARRUN_FEATURE_SPIRV' value='2'/>
      <enumerator name='PARRUN_FEATURE_F64' value='4'/>
      <enumerator name='PARRUN_FEATURE_F16' value='8'/>
      <enumerator name='PARRUN_FEATURE_INT64' value='16'/>
      <enumerator name='PARRUN_FEATURE_INT16' value='32'/>
      <enumerator name='PARRUN_FEATURE_INT8' value='64'/>
      <enumerator name='PARRUN_FEATURE_STORAGE16' value='128'/>
      <enumerator name='PARRUN_FEATURE_STORAGE8' value='256'/>
      <enumerator name='PARRUN_FEATURE_ATOMICS64' value='512'/>
      <enumerator name='PARRUN_FEATURE_SUBGROUP_VOTE' value='1024'/>
      <enumerator name='PARRUN_FEATURE_SUBGROUP_BALLOT' value='2048'/>
      <enumerator name='PARRUN_FEATURE_SUBGROUP_SHUFFLE' value='4096'/>
      <enumerator name='PARRUN_FEATURE_SUBGROUP_ARITHMETIC' value='8192'/>
      <enumerator name='PARRUN_FEATURE_SUBGROUP_CLUSTERED' value='16384'/>
      <enumerator name='PARRUN_FEATURE_SUBGROUP_QUAD' value='32768'/>
      <enumerator name='PARRUN_FEATURE_FLOAT_CONTROLS32' value='65536'/>
      <enumerator name='PARRUN_FEATURE_FLOAT_CONTROLS64' value='131072'/>
      <enumerator name='PARRUN_FEATURE_BUFFER_ARRAYS' value='262144'/>
      <enumerator name='PARRUN_FEATURE_FLOAT_ATOMICS' value='524288'/>
      <enumerator name='PARRUN_FEATURE_DOT_PRODUCT' value='1048576'/>
      <enumerator name='PARRUN_FEATURE_MEMORY_MODEL' value='2097152'/>
      <enumerator name='PARRUN_FEATURE_CONSTANTS16' value='4194304'/>
      <enumerator name='PARRUN_FEATURE_CONSTANTS8' value='8388608'/>
      <enumerator name='PARRUN_FEATURE_SPIRV_1_5' value='16777216'/>
      <enumerator name='PARRUN_FEATURE_SPIRV_1_6' value='33554432'/>
      <enumerator name='PARRUN_FEATURE_SUBGROUP_TYPES' value='67108864'/>
      <enumerator name='PARRUN_FEATURE_SCALAR_LAYOUT' value='134217728'/>
    </enum-decl>
    <enum-decl name='parrun_fft_flag' id='bfeed9ba'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='PARRUN_FFT_INVERSE' value='1'/>
      <enumerator name='PARRUN_FFT_UNSCALED' value='2'/>
    </enum-decl>
    <enum-decl name='parrun_histogram_flag' id='20a86470'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='PARRUN_HISTOGRAM_ADD' value='1'/>
    </enum-decl>
    <enum-decl name='parrun_image_format' id='8ab60194'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='PARRUN_FORMAT_PIXELS' value='0'/>
      <enumerator name='PARRUN_FORMAT_NV12' value='1'/>
      <enumerator name='PARRUN_FORMAT_YUYV' value='2'/>
    </enum-decl>
    <enum-decl name='parrun_image_kind' id='2f532cc1'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='PARRUN_IMAGE_GRAY' value='1'/>
      <enumerator name='PARRUN_IMAGE_THRESHOLD' value='2'/>
      <enumerator name='PARRUN_IMAGE_CROP' value='3'/>
      <enumerator name='PARRUN_IMAGE_ROTATE' value='4'/>
      <enumerator name='PARRUN_IMAGE_FLIP_H' value='5'/>
      <enumerator name='PARRUN_IMAGE_FLIP_V' value='6'/>
      <enumerator name='PARRUN_IMAGE_BLUR' value='7'/>
      <enumerator name='PARRUN_IMAGE_SHARPEN' value='8'/>
      <enumerator name='PARRUN_IMAGE_SOBEL' value='9'/>
      <enumerator name='PARRUN_IMAGE_MEDIAN' value='10'/>
      <enumerator name='PARRUN_IMAGE_CONVOLVE' value='11'/>
      <enumerator name='PARRUN_IMAGE_RESIZE' value='12'/>
      <enumerator name='PARRUN_IMAGE_CAST' value='13'/>
    </enum-decl>
    <enum-decl name='parrun_isa' id='d335ea90'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='PARRUN_ISA_BEST' value='0'/>
      <enumerator name='PARRUN_ISA_PLAIN' value='1'/>
      <enumerator name='PARRUN_ISA_SSE2' value='2'/>
      <enumerator name='PARRUN_ISA_AVX2' value='3'/>
      <enumerator name='PARRUN_ISA_AVX512' value='4'/>
      <enumerator name='PARRUN_ISA_NEON' value='5'/>
    </enum-decl>
    <enum-decl name='parrun_keep' id='d8eb6c34'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='PARRUN_KEEP_MARKED' value='0'/>
      <enumerator name='PARRUN_KEEP_LESS' value='1'/>
      <enumerator name='PARRUN_KEEP_LESS_EQUAL' value='2'/>
      <enumerator name='PARRUN_KEEP_GREATER' value='3'/>
      <enumerator name='PARRUN_KEEP_GREATER_EQUAL' value='4'/>
      <enumerator name='PARRUN_KEEP_EQUAL' value='5'/>
      <enumerator name='PARRUN_KEEP_NOT_EQUAL' value='6'/>
      <enumerator name='PARRUN_KEEP_RUN_ENDS' value='7'/>
    </enum-decl>
    <enum-decl name='parrun_mistake_kind' id='ea139a82'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='PARRUN_MISTAKE_SYNTAX' value='1'/>
      <enumerator name='PARRUN_MISTAKE_COLUMN' value='2'/>
      <enumerator name='PARRUN_MISTAKE_TYPE' value='3'/>
    </enum-decl>
    <enum-decl name='parrun_operation' id='d81ce022'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='PARRUN_OPERATION_SUM' value='0'/>
      <enumerator name='PARRUN_OPERATION_MIN' value='1'/>
      <enumerator name='PARRUN_OPERATION_MAX' value='2'/>
    </enum-decl>
    <enum-decl name='parrun_pixel_flag' id='8d297956'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='PARRUN_PIXEL_ALPHA' value='1'/>
      <enumerator name='PARRUN_PIXEL_BGR' value='2'/>
    </enum-decl>
    <enum-decl name='parrun_policy' id='c447ae3b'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='PARRUN_POLICY_INHERIT' value='0'/>
      <enumerator name='PARRUN_POLICY_OTHER' value='1'/>
      <enumerator name='PARRUN_POLICY_BATCH' value='2'/>
      <enumerator name='PARRUN_POLICY_IDLE' value='3'/>
      <enumerator name='PARRUN_POLICY_FIFO' value='4'/>
      <enumerator name='PARRUN_POLICY_RR' value='5'/>
    </enum-decl>
    <enum-decl name='parrun_product_flag' id='8d6add9f'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='PARRUN_PRODUCT_TRANSPOSE_A' value='1'/>
      <enumerator name='PARRUN_PRODUCT_TRANSPOSE_B' value='2'/>
      <enumerator name='PARRUN_PRODUCT_SHARE_A' value='4'/>
      <enumerator name='PARRUN_PRODUCT_SHARE_B' value='8'/>
    </enum-decl>
    <enum-decl name='parrun_query_flag' id='85299fda'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='PARRUN_QUERY_TABLE' value='1'/>
    </enum-decl>
    <enum-decl name='parrun_query_trait' id='026bbeec'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='PARRUN_TRAIT_DROPS_ROWS' value='1'/>
      <enumerator name='PARRUN_TRAIT_KEEPS_INPUTS' value='2'/>
      <enumerator name='PARRUN_TRAIT_SEQUENTIAL' value='4'/>
      <enumerator name='PARRUN_TRAIT_NUMBERS_ROWS' value='8'/>
    </enum-decl>
    <enum-decl name='parrun_repeat' id='9cd941ae'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='PARRUN_REPEAT_STREAM' value='0'/>
      <enumerator name='PARRUN_REPEAT_RESIDENT' value='1'/>
      <enumerator name='PARRUN_REPEAT_SHARED' value='2'/>
    </enum-decl>
    <enum-decl name='parrun_scan_flag' id='575e4f53'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='PARRUN_SCAN_EXCLUSIVE' value='1'/>
    </enum-decl>
    <enum-decl name='parrun_sharing_kind' id='b73d716a'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='PARRUN_SHARING_NEW' value='1'/>
      <enumerator name='PARRUN_SHARING_HOST' value='2'/>
    </enum-decl>
    <enum-decl name='parrun_signal_flag' id='bf442048'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='PARRUN_SIGNAL_SYMMETRIC' value='1'/>
      <enumerator name='PARRUN_SIGNAL_KEEP_MEAN' value='2'/>
      <enumerator name='PARRUN_SIGNAL_POWER' value='4'/>
    </enum-decl>
    <enum-decl name='parrun_sort_flag' id='aef96618'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='PARRUN_SORT_DESCENDING' value='1'/>
    </enum-decl>
    <enum-decl name='parrun_stage_kind' id='9ff93e44'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='PARRUN_STAGE_SERIAL' value='0'/>
      <enumerator name='PARRUN_STAGE_PARALLEL' value='1'/>
    </enum-decl>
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
    <enum-decl name='parrun_task_flag' id='7aecdf7f'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='PARRUN_TASK_ANY' value='1'/>
      <enumerator name='PARRUN_TASK_RACE' value='2'/>
      <enumerator name='PARRUN_TASK_ALWAYS' value='4'/>
      <enumerator name='PARRUN_TASK_ISOLATED' value='8'/>
    </enum-decl>
    <enum-decl name='parrun_trace_kind' id='86a1ed7d'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='PARRUN_TRACE_WORK' value='1'/>
      <enumerator name='PARRUN_TRACE_SETUP' value='2'/>
      <enumerator name='PARRUN_TRACE_TRANSFER' value='3'/>
      <enumerator name='PARRUN_TRACE_DEVICE' value='4'/>
      <enumerator name='PARRUN_TRACE_JOB' value='5'/>
    </enum-decl>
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
    <enum-decl name='parrun_window_kind' id='9a7373dc'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='PARRUN_WINDOW_HANN' value='0'/>
      <enumerator name='PARRUN_WINDOW_BOXCAR' value='1'/>
      <enumerator name='PARRUN_WINDOW_HAMMING' value='2'/>
      <enumerator name='PARRUN_WINDOW_BLACKMAN' value='3'/>
      <enumerator name='PARRUN_WINDOW_BLACKMAN_HARRIS' value='4'/>
      <enumerator name='PARRUN_WINDOW_FLAT_TOP' value='5'/>
      <enumerator name='PARRUN_WINDOW_BARTLETT' value='6'/>
      <enumerator name='PARRUN_WINDOW_TUKEY' value='7'/>
      <enumerator name='PARRUN_WINDOW_KAISER' value='8'/>
    </enum-decl>
    <enum-decl name='parrun_yuv_flag' id='444dfe0e'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='PARRUN_YUV_BT709' value='1'/>
      <enumerator name='PARRUN_YUV_FULL_RANGE' value='2'/>
    </enum-decl>
    <type-decl name='int' size-in-bits='32' id='95e97e5e'/>
    <array-type-def dimensions='1' type-id='f7d94aec' size-in-bits='512' id='418bd93e'>
      <subrange length='8' type-id='f0981eeb' id='56e0c0b1'/>
    </array-type-def>
    <array-type-def dimensions='1' type-id='b59d7dce' size-in-bits='192' id='3160e158'>
      <subrange length='3' type-id='f0981eeb' id='56f209d2'/>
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
    <class-decl name='parrun_column_data' size-in-bits='128' is-struct='yes' visibility='default' id='8a2c2041'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='values' type-id='f5d5daae' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='present' type-id='f5d5daae' visibility='default'/>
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
    <class-decl name='parrun_loadable' size-in-bits='256' is-struct='yes' visibility='default' id='2c4d7892'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='size' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='constant_count' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='kernel' type-id='abfb4766' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='constants' type-id='4449c0c3' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='bindings' type-id='4449c0c3' visibility='default'/>
      </data-member>
    </class-decl>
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
    <class-decl name='parrun_member' size-in-bits='256' is-struct='yes' visibility='default' id='1c2e94a8'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='name' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='type' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='96'>
        <var-decl name='count' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='offset' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='160'>
        <var-decl name='bytes' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='stride' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='224'>
        <var-decl name='reserved' type-id='8f92235e' visibility='default'/>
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
    <class-decl name='parrun_span' size-in-bits='128' is-struct='yes' visibility='default' id='1f4e1866'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='data' type-id='eaa32e2f' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='size' type-id='b59d7dce' visibility='default'/>
      </data-member>
    </class-decl>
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
    <class-decl name='parrun_stage' size-in-bits='128' is-struct='yes' visibility='default' id='541d8148'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='run' type-id='65c601c5' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='kind' type-id='b59d7dce' visibility='default'/>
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
    <typedef-decl name='__int32_t' type-id='95e97e5e' id='33f57a65'/>
    <typedef-decl name='__uint32_t' type-id='f0981eec' id='62f1140c'/>
    <typedef-decl name='__uint64_t' type-id='f0981eeb' id='8910171f'/>
    <typedef-decl name='__uint8_t' type-id='002ac4a6' id='c51d6389'/>
    <typedef-decl name='int32_t' type-id='33f57a65' id='3ff5601b'/>
    <typedef-decl name='parrun_batch' type-id='9c6207ea' id='14fd4483'/>
    <typedef-decl name='parrun_binding' type-id='d6cb17a3' id='a5c2e5da'/>
    <typedef-decl name='parrun_buffer' type-id='a92a9748' id='474c7ce3'/>
    <typedef-decl name='parrun_code' type-id='a253ef83' id='6ffddf8c'/>
    <typedef-decl name='parrun_column' type-id='9b1b7c74' id='71d3b62f'/>
    <typedef-decl name='parrun_column_data' type-id='8a2c2041' id='1432a538'/>
    <typedef-decl name='parrun_combine_fn' type-id='d3554da0' id='f1e71467'/>
    <typedef-decl name='parrun_command' type-id='89d4038f' id='30dd2d6a'/>
    <typedef-decl name='parrun_config' type-id='94a15e68' id='eb6199ff'/>
    <typedef-decl name='parrun_context' type-id='774efb69' id='1212ee84'/>
    <typedef-decl name='parrun_device_costs' type-id='a2048f39' id='c5a67496'/>
    <typedef-decl name='parrun_device_info' type-id='6a28629d' id='e31b40c0'/>
    <typedef-decl name='parrun_fork' type-id='e03326ba' id='9b965ac9'/>
    <typedef-decl name='parrun_fork_fn' type-id='c5c76c9c' id='cf7c3546'/>
    <typedef-decl name='parrun_image_filter' type-id='3d9b9586' id='1b329cd1'/>
    <typedef-decl name='parrun_image_shape' type-id='03f32819' id='43e31e60'/>
    <typedef-decl name='parrun_item' type-id='425af9fd' id='1d145fce'/>
    <typedef-decl name='parrun_job' type-id='b44c8711' id='79303f94'/>
    <typedef-decl name='parrun_kernel_desc' type-id='2b35d8a9' id='4ba0da58'/>
    <typedef-decl name='parrun_limits' type-id='e1d660fa' id='bafde86d'/>
    <typedef-decl name='parrun_member' type-id='1c2e94a8' id='0437a38b'/>
    <typedef-decl name='parrun_memory' type-id='f6343559' id='1e3382f6'/>
    <typedef-decl name='parrun_native_call' type-id='b6608b56' id='94e5caa7'/>
    <typedef-decl name='parrun_native_fn' type-id='bf91102c' id='dc9660b7'/>
    <typedef-decl name='parrun_post' type-id='54295a70' id='bb5e59bf'/>
    <typedef-decl name='parrun_range' type-id='79b9b28b' id='2f3d725a'/>
    <typedef-decl name='parrun_region' type-id='93eaa9aa' id='342aa055'/>
    <typedef-decl name='parrun_result' type-id='d1e6d157' id='d9126afc'/>
    <typedef-decl name='parrun_scheduler' type-id='b9956ddb' id='e22a2052'/>
    <typedef-decl name='parrun_services' type-id='b64ba652' id='699fb82d'/>
    <typedef-decl name='parrun_sharing' type-id='bce6b85e' id='ea7eb7bb'/>
    <typedef-decl name='parrun_span' type-id='1f4e1866' id='3636cfb9'/>
    <typedef-decl name='parrun_stage' type-id='541d8148' id='44b7e9a5'/>
    <typedef-decl name='parrun_stage_fn' type-id='7edc32e7' id='f7f69262'/>
    <typedef-decl name='parrun_status' type-id='5078d903' id='d7532bf7'/>
    <typedef-decl name='parrun_sweep' type-id='e42f927a' id='505abd1b'/>
    <typedef-decl name='parrun_task' type-id='d5ee9f63' id='bc790724'/>
    <typedef-decl name='parrun_task_fn' type-id='e2022826' id='e49034b1'/>
    <typedef-decl name='parrun_tile' type-id='7d377ada' id='5bc65331'/>
    <typedef-decl name='parrun_tile_fn' type-id='b47c1940' id='5a98d8fe'/>
    <typedef-decl name='parrun_trace_fn' type-id='4b18fb0e' id='cbcde62b'/>
    <typedef-decl name='parrun_trace_span' type-id='3dcb04cc' id='5e6147ef'/>
    <typedef-decl name='size_t' type-id='f0981eeb' id='b59d7dce'/>
    <typedef-decl name='uint32_t' type-id='62f1140c' id='8f92235e'/>
    <typedef-decl name='uint64_t' type-id='8910171f' id='9c313c2d'/>
    <typedef-decl name='uint8_t' type-id='c51d6389' id='b96825af'/>
    <array-type-def dimensions='1' type-id='8f92235e' size-in-bits='96' id='6f7eb9e8'>
      <subrange length='3' type-id='f0981eeb' id='56f209d2'/>
    </array-type-def>
    <array-type-def dimensions='1' type-id='8f92235e' size-in-bits='256' id='2f8b211b'>
      <subrange length='8' type-id='f0981eeb' id='56e0c0b1'/>
    </array-type-def>
    <array-type-def dimensions='1' type-id='9c313c2d' size-in-bits='1024' id='b316cf0d'>
      <subrange length='16' type-id='f0981eeb' id='848d0938'/>
    </array-type-def>
    <array-type-def dimensions='1' type-id='9c313c2d' size-in-bits='1856' id='f4b7d567'>
      <subrange length='29' type-id='f0981eeb' id='01b8f6fa'/>
    </array-type-def>
    <array-type-def dimensions='1' type-id='9c313c2d' size-in-bits='128' id='c1c22e6c'>
      <subrange length='2' type-id='f0981eeb' id='52efc4ef'/>
    </array-type-def>
    <type-decl name='unnamed-enum-underlying-type-32' is-anonymous='yes' size-in-bits='32' alignment-in-bits='32' id='9cac1fee'/>
    <type-decl name='unsigned char' size-in-bits='8' id='002ac4a6'/>
    <type-decl name='unsigned int' size-in-bits='32' id='f0981eec'/>
    <type-decl name='unsigned long int' size-in-bits='64' id='f0981eeb'/>
    <array-type-def dimensions='1' type-id='eaa32e2f' size-in-bits='192' id='20b03b60'>
      <subrange length='3' type-id='f0981eeb' id='56f209d2'/>
    </array-type-def>
    <array-type-def dimensions='1' type-id='eaa32e2f' size-in-bits='256' id='209ef23f'>
      <subrange length='4' type-id='f0981eeb' id='16fe7105'/>
    </array-type-def>
    <array-type-def dimensions='1' type-id='eaa32e2f' size-in-bits='320' id='e4a26562'>
      <subrange length='5' type-id='f0981eeb' id='53010e10'/>
    </array-type-def>
    <pointer-type-def type-id='a84c031d' size-in-bits='64' id='26a90f95'/>
    <qualified-type-def type-id='a84c031d' const='yes' id='9b45d938'/>
    <pointer-type-def type-id='9b45d938' size-in-bits='64' id='80f4b756'/>
    <qualified-type-def type-id='a0eb0f08' const='yes' id='c80c3491'/>
    <pointer-type-def type-id='c80c3491' size-in-bits='64' id='a6370261'/>
    <qualified-type-def type-id='a5c2e5da' const='yes' id='9934148a'/>
    <pointer-type-def type-id='9934148a' size-in-bits='64' id='ccfc77e0'/>
    <qualified-type-def type-id='71d3b62f' const='yes' id='c79183df'/>
    <pointer-type-def type-id='c79183df' size-in-bits='64' id='1f12baaf'/>
    <qualified-type-def type-id='1432a538' const='yes' id='075c7d88'/>
    <pointer-type-def type-id='075c7d88' size-in-bits='64' id='3899c606'/>
    <qualified-type-def type-id='30dd2d6a' const='yes' id='829d265a'/>
    <pointer-type-def type-id='829d265a' size-in-bits='64' id='0d638250'/>
    <qualified-type-def type-id='eb6199ff' const='yes' id='05487fcf'/>
    <pointer-type-def type-id='05487fcf' size-in-bits='64' id='3621557f'/>
    <qualified-type-def type-id='1b329cd1' const='yes' id='7dd6ef41'/>
    <pointer-type-def type-id='7dd6ef41' size-in-bits='64' id='845ae571'/>
    <qualified-type-def type-id='1d145fce' const='yes' id='c3d01b3e'/>
    <pointer-type-def type-id='c3d01b3e' size-in-bits='64' id='549aa07c'/>
    <qualified-type-def type-id='4ba0da58' const='yes' id='804352e8'/>
    <pointer-type-def type-id='804352e8' size-in-bits='64' id='abfb4766'/>
    <qualified-type-def type-id='0437a38b' const='yes' id='c5af823b'/>
    <pointer-type-def type-id='c5af823b' size-in-bits='64' id='4449c0c3'/>
    <qualified-type-def type-id='94e5caa7' const='yes' id='38ad36f7'/>
    <pointer-type-def type-id='38ad36f7' size-in-bits='64' id='15ad5de7'/>
    <qualified-type-def type-id='342aa055' const='yes' id='284ad345'/>
    <pointer-type-def type-id='284ad345' size-in-bits='64' id='dccad7bd'/>
    <qualified-type-def type-id='d9126afc' const='yes' id='cf911bcc'/>
    <pointer-type-def type-id='cf911bcc' size-in-bits='64' id='a76eeb12'/>
    <qualified-type-def type-id='e22a2052' const='yes' id='c79abca2'/>
    <pointer-type-def type-id='c79abca2' size-in-bits='64' id='c096ca18'/>
    <qualified-type-def type-id='699fb82d' const='yes' id='4c7a973d'/>
    <pointer-type-def type-id='4c7a973d' size-in-bits='64' id='7bfbd935'/>
    <qualified-type-def type-id='3636cfb9' const='yes' id='9c816b49'/>
    <pointer-type-def type-id='9c816b49' size-in-bits='64' id='c2bc0cd9'/>
    <qualified-type-def type-id='44b7e9a5' const='yes' id='16763a55'/>
    <pointer-type-def type-id='16763a55' size-in-bits='64' id='db1e15ed'/>
    <qualified-type-def type-id='505abd1b' const='yes' id='c72e0aab'/>
    <pointer-type-def type-id='c72e0aab' size-in-bits='64' id='0e7a8913'/>
    <qualified-type-def type-id='bc790724' const='yes' id='88185534'/>
    <pointer-type-def type-id='88185534' size-in-bits='64' id='5c4dfe3a'/>
    <qualified-type-def type-id='5bc65331' const='yes' id='2715ef61'/>
    <pointer-type-def type-id='2715ef61' size-in-bits='64' id='d287b311'/>
    <qualified-type-def type-id='5e6147ef' const='yes' id='b9c009df'/>
    <pointer-type-def type-id='b9c009df' size-in-bits='64' id='5e4facaf'/>
    <qualified-type-def type-id='8f92235e' const='yes' id='b9930aae'/>
    <pointer-type-def type-id='b9930aae' size-in-bits='64' id='a6798dcc'/>
    <qualified-type-def type-id='b96825af' const='yes' id='2b61797f'/>
    <pointer-type-def type-id='2b61797f' size-in-bits='64' id='9f7200cf'/>
    <pointer-type-def type-id='a0eb0f08' size-in-bits='64' id='7408d286'/>
    <pointer-type-def type-id='9efbfb11' size-in-bits='64' id='b9b212f5'/>
    <pointer-type-def type-id='4dba613c' size-in-bits='64' id='ba13137e'/>
    <pointer-type-def type-id='081bc764' size-in-bits='64' id='049b723e'/>
    <pointer-type-def type-id='9f19269b' size-in-bits='64' id='3a0b4ecf'/>
    <pointer-type-def type-id='7a4656ef' size-in-bits='64' id='bc0d1d1e'/>
    <pointer-type-def type-id='dd3bd622' size-in-bits='64' id='16e49330'/>
    <pointer-type-def type-id='9c6207ea' size-in-bits='64' id='c46b7308'/>
    <pointer-type-def type-id='14fd4483' size-in-bits='64' id='c46b7309'/>
    <pointer-type-def type-id='8200f2ca' size-in-bits='64' id='e49fa5f9'/>
    <pointer-type-def type-id='d6cb17a3' size-in-bits='64' id='aa856cc3'/>
    <pointer-type-def type-id='51d91d11' size-in-bits='64' id='2940beec'/>
    <pointer-type-def type-id='474c7ce3' size-in-bits='64' id='f5d5daae'/>
    <pointer-type-def type-id='abeaf51a' size-in-bits='64' id='1092b90f'/>
    <pointer-type-def type-id='be05f859' size-in-bits='64' id='421caf71'/>
    <pointer-type-def type-id='4c3ab03b' size-in-bits='64' id='5cb0bf98'/>
    <pointer-type-def type-id='6ffddf8c' size-in-bits='64' id='d49e22e3'/>
    <pointer-type-def type-id='d49e22e3' size-in-bits='64' id='7df0c26b'/>
    <pointer-type-def type-id='9b1b7c74' size-in-bits='64' id='bad7ca62'/>
    <pointer-type-def type-id='8a2c2041' size-in-bits='64' id='abfe5c59'/>
    <pointer-type-def type-id='554d48a6' size-in-bits='64' id='8aec65cb'/>
    <pointer-type-def type-id='f1e71467' size-in-bits='64' id='65eb7b56'/>
    <pointer-type-def type-id='89d4038f' size-in-bits='64' id='12260917'/>
    <pointer-type-def type-id='1a3b7e29' size-in-bits='64' id='5a8f5fd0'/>
    <pointer-type-def type-id='94a15e68' size-in-bits='64' id='0516f63e'/>
    <pointer-type-def type-id='1212ee84' size-in-bits='64' id='3eabdf81'/>
    <pointer-type-def type-id='a7a8c605' size-in-bits='64' id='7c2d1045'/>
    <pointer-type-def type-id='a2048f39' size-in-bits='64' id='151e1481'/>
    <pointer-type-def type-id='6a28629d' size-in-bits='64' id='d001a71d'/>
    <pointer-type-def type-id='e31b40c0' size-in-bits='64' id='d001a71e'/>
    <pointer-type-def type-id='ebc43f72' size-in-bits='64' id='3826d46b'/>
    <pointer-type-def type-id='1c81adb0' size-in-bits='64' id='7be0c496'/>
    <pointer-type-def type-id='4fae0e19' size-in-bits='64' id='c442a6b6'/>
    <pointer-type-def type-id='ce68f4aa' size-in-bits='64' id='db0901b8'/>
    <pointer-type-def type-id='bfeed9ba' size-in-bits='64' id='267130f9'/>
    <pointer-type-def type-id='e03326ba' size-in-bits='64' id='bc6a73d8'/>
    <pointer-type-def type-id='9b965ac9' size-in-bits='64' id='bc6a73d9'/>
    <pointer-type-def type-id='c6f0a35f' size-in-bits='64' id='17d7f543'/>
    <pointer-type-def type-id='cf7c3546' size-in-bits='64' id='d3dc3737'/>
    <pointer-type-def type-id='332d1446' size-in-bits='64' id='f8f0a49c'/>
    <pointer-type-def type-id='350477d4' size-in-bits='64' id='92459bd2'/>
    <pointer-type-def type-id='20a86470' size-in-bits='64' id='c8d1bba3'/>
    <pointer-type-def type-id='c6ee7c25' size-in-bits='64' id='00a826f5'/>
    <pointer-type-def type-id='3d9b9586' size-in-bits='64' id='9cf1697c'/>
    <pointer-type-def type-id='8ab60194' size-in-bits='64' id='1462afff'/>
    <pointer-type-def type-id='2f532cc1' size-in-bits='64' id='fb40aa7c'/>
    <pointer-type-def type-id='03f32819' size-in-bits='64' id='1d746b21'/>
    <pointer-type-def type-id='d335ea90' size-in-bits='64' id='098d1541'/>
    <pointer-type-def type-id='425af9fd' size-in-bits='64' id='793b73dd'/>
    <pointer-type-def type-id='79303f94' size-in-bits='64' id='cfec5a39'/>
    <pointer-type-def type-id='d8eb6c34' size-in-bits='64' id='aefa1c23'/>
    <pointer-type-def type-id='2b35d8a9' size-in-bits='64' id='d8b77811'/>
    <pointer-type-def type-id='e1d660fa' size-in-bits='64' id='b3761898'/>
    <pointer-type-def type-id='2c4d7892' size-in-bits='64' id='60a2e660'/>
    <pointer-type-def type-id='773ea26c' size-in-bits='64' id='c0d7a00a'/>
    <pointer-type-def type-id='3d1516f2' size-in-bits='64' id='7508bd40'/>
    <pointer-type-def type-id='b553022e' size-in-bits='64' id='86124b04'/>
    <pointer-type-def type-id='1c2e94a8' size-in-bits='64' id='116c15ee'/>
    <pointer-type-def type-id='1e3382f6' size-in-bits='64' id='0f3dfc91'/>
    <pointer-type-def type-id='0f3dfc91' size-in-bits='64' id='b994da61'/>
    <pointer-type-def type-id='9136ece5' size-in-bits='64' id='0a728375'/>
    <pointer-type-def type-id='abbadf3a' size-in-bits='64' id='674c7c38'/>
    <pointer-type-def type-id='ea139a82' size-in-bits='64' id='6bed5ec5'/>
    <pointer-type-def type-id='ad3e63dd' size-in-bits='64' id='1df19c3d'/>
    <pointer-type-def type-id='b6608b56' size-in-bits='64' id='0e3a55dc'/>
    <pointer-type-def type-id='dc9660b7' size-in-bits='64' id='f7d94aec'/>
    <pointer-type-def type-id='3782094b' size-in-bits='64' id='b5d9d35b'/>
    <pointer-type-def type-id='d81ce022' size-in-bits='64' id='32602f73'/>
    <pointer-type-def type-id='510c73b0' size-in-bits='64' id='883d8856'/>
    <pointer-type-def type-id='8d297956' size-in-bits='64' id='93b37999'/>
    <pointer-type-def type-id='c447ae3b' size-in-bits='64' id='a9cc31c6'/>
    <pointer-type-def type-id='54295a70' size-in-bits='64' id='79b9a1c6'/>
    <pointer-type-def type-id='bb5e59bf' size-in-bits='64' id='79b9a1c7'/>
    <pointer-type-def type-id='8d6add9f' size-in-bits='64' id='caa9bda6'/>
    <pointer-type-def type-id='945d7f4d' size-in-bits='64' id='0e28d6fd'/>
    <pointer-type-def type-id='5853e662' size-in-bits='64' id='9ab83540'/>
    <pointer-type-def type-id='7aa5dc72' size-in-bits='64' id='1b684270'/>
    <pointer-type-def type-id='85299fda' size-in-bits='64' id='35436f21'/>
    <pointer-type-def type-id='039a7303' size-in-bits='64' id='acdf3923'/>
    <pointer-type-def type-id='026bbeec' size-in-bits='64' id='0a582fad'/>
    <pointer-type-def type-id='79b9b28b' size-in-bits='64' id='c72e029b'/>
    <pointer-type-def type-id='9be2b8fc' size-in-bits='64' id='ca71f92a'/>
    <pointer-type-def type-id='93eaa9aa' size-in-bits='64' id='6d7e0ad8'/>
    <pointer-type-def type-id='9cd941ae' size-in-bits='64' id='b8fcbe59'/>
    <pointer-type-def type-id='d1e6d157' size-in-bits='64' id='614b92c0'/>
    <pointer-type-def type-id='d9126afc' size-in-bits='64' id='614b92bf'/>
    <pointer-type-def type-id='9e458a7d' size-in-bits='64' id='fee56a0d'/>
    <pointer-type-def type-id='575e4f53' size-in-bits='64' id='7257a1cc'/>
    <pointer-type-def type-id='b9956ddb' size-in-bits='64' id='a7d54cdb'/>
    <pointer-type-def type-id='2dcc0138' size-in-bits='64' id='de93cd4e'/>
    <pointer-type-def type-id='4200c956' size-in-bits='64' id='ffe2edac'/>
    <pointer-type-def type-id='b64ba652' size-in-bits='64' id='2ece3520'/>
    <pointer-type-def type-id='bce6b85e' size-in-bits='64' id='aa243644'/>
    <pointer-type-def type-id='ea7eb7bb' size-in-bits='64' id='aa243645'/>
    <pointer-type-def type-id='b73d716a' size-in-bits='64' id='34c0ce01'/>
    <pointer-type-def type-id='bf442048' size-in-bits='64' id='c289d045'/>
    <pointer-type-def type-id='b96cce1e' size-in-bits='64' id='dc733314'/>
    <pointer-type-def type-id='aef96618' size-in-bits='64' id='73a8c8ad'/>
    <pointer-type-def type-id='1f4e1866' size-in-bits='64' id='342ef3dc'/>
    <pointer-type-def type-id='021cf843' size-in-bits='64' id='578f4363'/>
    <pointer-type-def type-id='541d8148' size-in-bits='64' id='1d6d79fe'/>
    <pointer-type-def type-id='f7f69262' size-in-bits='64' id='65c601c5'/>
    <pointer-type-def type-id='9ff93e44' size-in-bits='64' id='867588e3'/>
    <pointer-type-def type-id='ef43d729' size-in-bits='64' id='f64c3816'/>
    <pointer-type-def type-id='5078d903' size-in-bits='64' id='b80e4146'/>
    <pointer-type-def type-id='fd76c2f1' size-in-bits='64' id='06b29c79'/>
    <pointer-type-def type-id='e42f927a' size-in-bits='64' id='4267abc8'/>
    <pointer-type-def type-id='bc790724' size-in-bits='64' id='3eda3263'/>
    <qualified-type-def type-id='3eda3263' const='yes' id='f764e1f8'/>
    <pointer-type-def type-id='f764e1f8' size-in-bits='64' id='45cf7d96'/>
    <pointer-type-def type-id='01f08db5' size-in-bits='64' id='cfcc2865'/>
    <pointer-type-def type-id='7aecdf7f' size-in-bits='64' id='ed20fbf4'/>
    <pointer-type-def type-id='e49034b1' size-in-bits='64' id='136ac98e'/>
    <pointer-type-def type-id='7d377ada' size-in-bits='64' id='e329bc58'/>
    <pointer-type-def type-id='5a98d8fe' size-in-bits='64' id='1097f4b7'/>
    <pointer-type-def type-id='cbcde62b' size-in-bits='64' id='c17b3c6e'/>
    <pointer-type-def type-id='86a1ed7d' size-in-bits='64' id='7138a1ac'/>
    <pointer-type-def type-id='3dcb04cc' size-in-bits='64' id='272b6cfa'/>
    <pointer-type-def type-id='f8640387' size-in-bits='64' id='c0b9a52f'/>
    <pointer-type-def type-id='6deec409' size-in-bits='64' id='c0beeb14'/>
    <pointer-type-def type-id='e492f3b2' size-in-bits='64' id='e341ff80'/>
    <pointer-type-def type-id='9a7373dc' size-in-bits='64' id='0cc6274d'/>
    <pointer-type-def type-id='444dfe0e' size-in-bits='64' id='b3634ab1'/>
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
    <pointer-type-def type-id='48b5725f' size-in-bits='64' id='eaa32e2f'/>
    <pointer-type-def type-id='3b757b4a' size-in-bits='64' id='0bc7c9b4'/>
    <pointer-type-def type-id='372c10fc' size-in-bits='64' id='71b26e6e'/>
    <pointer-type-def type-id='eaa32e2f' size-in-bits='64' id='63e171df'/>
    <class-decl name='parrun_buffer' is-struct='yes' visibility='default' is-declaration-only='yes' id='a92a9748'/>
    <class-decl name='parrun_code' is-struct='yes' visibility='default' is-declaration-only='yes' id='a253ef83'/>
    <class-decl name='parrun_context' is-struct='yes' visibility='default' is-declaration-only='yes' id='774efb69'/>
    <class-decl name='parrun_job' is-struct='yes' visibility='default' is-declaration-only='yes' id='b44c8711'/>
    <class-decl name='parrun_memory' is-struct='yes' visibility='default' is-declaration-only='yes' id='f6343559'/>
    <class-decl name='parrun_task' is-struct='yes' visibility='default' is-declaration-only='yes' id='d5ee9f63'/>
    <type-decl name='void' id='48b5725f'/>
    <function-decl name='use_parrun_operation' mangled-name='use_parrun_operation' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='use_parrun_operation'>
      <parameter type-id='32602f73'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='use_parrun_reduce_desc' mangled-name='use_parrun_reduce_desc' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='use_parrun_reduce_desc'>
      <parameter type-id='ca71f92a'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='use_parrun_scan_flag' mangled-name='use_parrun_scan_flag' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='use_parrun_scan_flag'>
      <parameter type-id='7257a1cc'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='use_parrun_scan_desc' mangled-name='use_parrun_scan_desc' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='use_parrun_scan_desc'>
      <parameter type-id='fee56a0d'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='use_parrun_keep' mangled-name='use_parrun_keep' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='use_parrun_keep'>
      <parameter type-id='aefa1c23'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='use_parrun_select_desc' mangled-name='use_parrun_select_desc' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='use_parrun_select_desc'>
      <parameter type-id='ffe2edac'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='use_parrun_move_desc' mangled-name='use_parrun_move_desc' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='use_parrun_move_desc'>
      <parameter type-id='1df19c3d'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='use_parrun_histogram_flag' mangled-name='use_parrun_histogram_flag' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='use_parrun_histogram_flag'>
      <parameter type-id='c8d1bba3'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='use_parrun_histogram_desc' mangled-name='use_parrun_histogram_desc' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='use_parrun_histogram_desc'>
      <parameter type-id='92459bd2'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='use_parrun_by_key_flag' mangled-name='use_parrun_by_key_flag' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='use_parrun_by_key_flag'>
      <parameter type-id='5cb0bf98'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='use_parrun_by_key_desc' mangled-name='use_parrun_by_key_desc' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='use_parrun_by_key_desc'>
      <parameter type-id='421caf71'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='use_parrun_services' mangled-name='use_parrun_services' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='use_parrun_services'>
      <parameter type-id='2ece3520'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='use_parrun_region' mangled-name='use_parrun_region' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='use_parrun_region'>
      <parameter type-id='6d7e0ad8'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='use_parrun_command_kind' mangled-name='use_parrun_command_kind' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='use_parrun_command_kind'>
      <parameter type-id='5a8f5fd0'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='use_parrun_command' mangled-name='use_parrun_command' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='use_parrun_command'>
      <parameter type-id='12260917'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='use_parrun_batch_flag' mangled-name='use_parrun_batch_flag' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='use_parrun_batch_flag'>
      <parameter type-id='e49fa5f9'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='use_parrun_batch' mangled-name='use_parrun_batch' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='use_parrun_batch'>
      <parameter type-id='c46b7308'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='use_parrun_sharing_kind' mangled-name='use_parrun_sharing_kind' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='use_parrun_sharing_kind'>
      <parameter type-id='34c0ce01'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='use_parrun_sharing' mangled-name='use_parrun_sharing' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='use_parrun_sharing'>
      <parameter type-id='aa243644'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='use_parrun_backend' mangled-name='use_parrun_backend' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='use_parrun_backend'>
      <parameter type-id='16e49330'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='use_parrun_status' mangled-name='use_parrun_status' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='use_parrun_status'>
      <parameter type-id='b80e4146'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='use_parrun_type' mangled-name='use_parrun_type' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='use_parrun_type'>
      <parameter type-id='c0beeb14'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='use_parrun_access' mangled-name='use_parrun_access' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='use_parrun_access'>
      <parameter type-id='bc0d1d1e'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='use_parrun_buffer_flag' mangled-name='use_parrun_buffer_flag' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='use_parrun_buffer_flag'>
      <parameter type-id='1092b90f'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='use_parrun_isa' mangled-name='use_parrun_isa' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='use_parrun_isa'>
      <parameter type-id='098d1541'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='use_parrun_policy' mangled-name='use_parrun_policy' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='use_parrun_policy'>
      <parameter type-id='a9cc31c6'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='use_parrun_config' mangled-name='use_parrun_config' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='use_parrun_config'>
      <parameter type-id='0516f63e'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='use_parrun_memory_use' mangled-name='use_parrun_memory_use' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='use_parrun_memory_use'>
      <parameter type-id='0a728375'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='use_parrun_feature' mangled-name='use_parrun_feature' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='use_parrun_feature'>
      <parameter type-id='c442a6b6'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='use_parrun_limits' mangled-name='use_parrun_limits' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='use_parrun_limits'>
      <parameter type-id='b3761898'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='use_parrun_device_kind' mangled-name='use_parrun_device_kind' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='use_parrun_device_kind'>
      <parameter type-id='3826d46b'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='use_parrun_device_costs' mangled-name='use_parrun_device_costs' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='use_parrun_device_costs'>
      <parameter type-id='151e1481'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='use_parrun_device_info' mangled-name='use_parrun_device_info' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='use_parrun_device_info'>
      <parameter type-id='d001a71d'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='use_parrun_fft_flag' mangled-name='use_parrun_fft_flag' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='use_parrun_fft_flag'>
      <parameter type-id='267130f9'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='use_parrun_fft_desc' mangled-name='use_parrun_fft_desc' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='use_parrun_fft_desc'>
      <parameter type-id='db0901b8'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='use_parrun_fork' mangled-name='use_parrun_fork' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='use_parrun_fork'>
      <parameter type-id='bc6a73d8'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='use_parrun_pixel_flag' mangled-name='use_parrun_pixel_flag' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='use_parrun_pixel_flag'>
      <parameter type-id='93b37999'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='use_parrun_image_shape' mangled-name='use_parrun_image_shape' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='use_parrun_image_shape'>
      <parameter type-id='1d746b21'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='use_parrun_image_kind' mangled-name='use_parrun_image_kind' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='use_parrun_image_kind'>
      <parameter type-id='fb40aa7c'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='use_parrun_image_filter' mangled-name='use_parrun_image_filter' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='use_parrun_image_filter'>
      <parameter type-id='9cf1697c'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='use_parrun_image_format' mangled-name='use_parrun_image_format' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='use_parrun_image_format'>
      <parameter type-id='1462afff'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='use_parrun_yuv_flag' mangled-name='use_parrun_yuv_flag' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='use_parrun_yuv_flag'>
      <parameter type-id='b3634ab1'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='use_parrun_image_desc' mangled-name='use_parrun_image_desc' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='use_parrun_image_desc'>
      <parameter type-id='00a826f5'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='use_parrun_scratch_use' mangled-name='use_parrun_scratch_use' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='use_parrun_scratch_use'>
      <parameter type-id='de93cd4e'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='use_parrun_step_info' mangled-name='use_parrun_step_info' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='use_parrun_step_info'>
      <parameter type-id='06b29c79'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='use_parrun_span' mangled-name='use_parrun_span' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='use_parrun_span'>
      <parameter type-id='342ef3dc'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='use_parrun_native_call' mangled-name='use_parrun_native_call' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='use_parrun_native_call'>
      <parameter type-id='0e3a55dc'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='use_parrun_binding_kind' mangled-name='use_parrun_binding_kind' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='use_parrun_binding_kind'>
      <parameter type-id='2940beec'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='use_parrun_binding' mangled-name='use_parrun_binding' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='use_parrun_binding'>
      <parameter type-id='aa856cc3'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='use_parrun_kernel_desc' mangled-name='use_parrun_kernel_desc' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='use_parrun_kernel_desc'>
      <parameter type-id='d8b77811'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='use_parrun_range' mangled-name='use_parrun_range' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='use_parrun_range'>
      <parameter type-id='c72e029b'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='use_parrun_grid' mangled-name='use_parrun_grid' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='use_parrun_grid'>
      <parameter type-id='f8f0a49c'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='use_parrun_copy_desc' mangled-name='use_parrun_copy_desc' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='use_parrun_copy_desc'>
      <parameter type-id='7c2d1045'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='use_parrun_member' mangled-name='use_parrun_member' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='use_parrun_member'>
      <parameter type-id='116c15ee'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='use_parrun_loadable' mangled-name='use_parrun_loadable' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='use_parrun_loadable'>
      <parameter type-id='60a2e660'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='use_parrun_tile' mangled-name='use_parrun_tile' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='use_parrun_tile'>
      <parameter type-id='e329bc58'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='use_parrun_loop_desc' mangled-name='use_parrun_loop_desc' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='use_parrun_loop_desc'>
      <parameter type-id='c0d7a00a'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='use_parrun_product_flag' mangled-name='use_parrun_product_flag' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='use_parrun_product_flag'>
      <parameter type-id='caa9bda6'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='use_parrun_matmul_desc' mangled-name='use_parrun_matmul_desc' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='use_parrun_matmul_desc'>
      <parameter type-id='7508bd40'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='use_parrun_matvec_desc' mangled-name='use_parrun_matvec_desc' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='use_parrun_matvec_desc'>
      <parameter type-id='86124b04'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='use_parrun_transpose_desc' mangled-name='use_parrun_transpose_desc' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='use_parrun_transpose_desc'>
      <parameter type-id='c0b9a52f'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='use_parrun_item' mangled-name='use_parrun_item' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='use_parrun_item'>
      <parameter type-id='793b73dd'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='use_parrun_stage_kind' mangled-name='use_parrun_stage_kind' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='use_parrun_stage_kind'>
      <parameter type-id='867588e3'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='use_parrun_stage' mangled-name='use_parrun_stage' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='use_parrun_stage'>
      <parameter type-id='1d6d79fe'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='use_parrun_pipeline_desc' mangled-name='use_parrun_pipeline_desc' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='use_parrun_pipeline_desc'>
      <parameter type-id='883d8856'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='use_parrun_repeat' mangled-name='use_parrun_repeat' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='use_parrun_repeat'>
      <parameter type-id='b8fcbe59'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='use_parrun_estimate' mangled-name='use_parrun_estimate' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='use_parrun_estimate'>
      <parameter type-id='7be0c496'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='use_parrun_column_flag' mangled-name='use_parrun_column_flag' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='use_parrun_column_flag'>
      <parameter type-id='8aec65cb'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='use_parrun_column' mangled-name='use_parrun_column' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='use_parrun_column'>
      <parameter type-id='bad7ca62'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='use_parrun_query_flag' mangled-name='use_parrun_query_flag' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='use_parrun_query_flag'>
      <parameter type-id='35436f21'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='use_parrun_query_desc' mangled-name='use_parrun_query_desc' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='use_parrun_query_desc'>
      <parameter type-id='1b684270'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='use_parrun_mistake_kind' mangled-name='use_parrun_mistake_kind' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='use_parrun_mistake_kind'>
      <parameter type-id='6bed5ec5'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='use_parrun_mistake' mangled-name='use_parrun_mistake' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='use_parrun_mistake'>
      <parameter type-id='674c7c38'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='use_parrun_statistic' mangled-name='use_parrun_statistic' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='use_parrun_statistic'>
      <parameter type-id='f64c3816'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='use_parrun_query_trait' mangled-name='use_parrun_query_trait' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='use_parrun_query_trait'>
      <parameter type-id='0a582fad'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='use_parrun_query_info' mangled-name='use_parrun_query_info' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='use_parrun_query_info'>
      <parameter type-id='acdf3923'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='use_parrun_result' mangled-name='use_parrun_result' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='use_parrun_result'>
      <parameter type-id='614b92c0'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='use_parrun_column_data' mangled-name='use_parrun_column_data' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='use_parrun_column_data'>
      <parameter type-id='abfe5c59'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='use_parrun_query_args' mangled-name='use_parrun_query_args' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='use_parrun_query_args'>
      <parameter type-id='9ab83540'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='use_parrun_number' mangled-name='use_parrun_number' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='use_parrun_number'>
      <parameter type-id='b5d9d35b'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='use_parrun_sweep' mangled-name='use_parrun_sweep' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='use_parrun_sweep'>
      <parameter type-id='4267abc8'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='use_parrun_post' mangled-name='use_parrun_post' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='use_parrun_post'>
      <parameter type-id='79b9a1c6'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='use_parrun_scheduler' mangled-name='use_parrun_scheduler' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='use_parrun_scheduler'>
      <parameter type-id='a7d54cdb'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='use_parrun_window_kind' mangled-name='use_parrun_window_kind' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='use_parrun_window_kind'>
      <parameter type-id='0cc6274d'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='use_parrun_signal_flag' mangled-name='use_parrun_signal_flag' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='use_parrun_signal_flag'>
      <parameter type-id='c289d045'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='use_parrun_window_desc' mangled-name='use_parrun_window_desc' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='use_parrun_window_desc'>
      <parameter type-id='e341ff80'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='use_parrun_spectrum_desc' mangled-name='use_parrun_spectrum_desc' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='use_parrun_spectrum_desc'>
      <parameter type-id='578f4363'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='use_parrun_sort_flag' mangled-name='use_parrun_sort_flag' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='use_parrun_sort_flag'>
      <parameter type-id='73a8c8ad'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='use_parrun_sort_desc' mangled-name='use_parrun_sort_desc' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='use_parrun_sort_desc'>
      <parameter type-id='dc733314'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='use_parrun_quantile_desc' mangled-name='use_parrun_quantile_desc' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='use_parrun_quantile_desc'>
      <parameter type-id='0e28d6fd'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='use_parrun_task_flag' mangled-name='use_parrun_task_flag' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='use_parrun_task_flag'>
      <parameter type-id='ed20fbf4'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='use_parrun_task_desc' mangled-name='use_parrun_task_desc' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='use_parrun_task_desc'>
      <parameter type-id='cfcc2865'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='use_parrun_trace_kind' mangled-name='use_parrun_trace_kind' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='use_parrun_trace_kind'>
      <parameter type-id='7138a1ac'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-decl name='use_parrun_trace_span' mangled-name='use_parrun_trace_span' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='use_parrun_trace_span'>
      <parameter type-id='272b6cfa'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-type size-in-bits='64' id='0b8dd550'>
      <parameter type-id='7bfbd935'/>
      <parameter type-id='63e171df'/>
      <parameter type-id='26a90f95'/>
      <return type-id='d7532bf7'/>
    </function-type>
    <function-type size-in-bits='64' id='2b4453ad'>
      <parameter type-id='bc6a73d9'/>
      <return type-id='d7532bf7'/>
    </function-type>
    <function-type size-in-bits='64' id='7edc32e7'>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='549aa07c'/>
      <return type-id='d7532bf7'/>
    </function-type>
    <function-type size-in-bits='64' id='85b2d1c3'>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='abfb4766'/>
      <parameter type-id='7df0c26b'/>
      <parameter type-id='26a90f95'/>
      <return type-id='d7532bf7'/>
    </function-type>
    <function-type size-in-bits='64' id='b47c1940'>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='d287b311'/>
      <return type-id='d7532bf7'/>
    </function-type>
    <function-type size-in-bits='64' id='bdacad0b'>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='c46b7309'/>
      <return type-id='d7532bf7'/>
    </function-type>
    <function-type size-in-bits='64' id='7e500d9b'>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='bc6a73d9'/>
      <return type-id='d7532bf7'/>
    </function-type>
    <function-type size-in-bits='64' id='e83f70b5'>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='aa243645'/>
      <parameter type-id='b994da61'/>
      <return type-id='d7532bf7'/>
    </function-type>
    <function-type size-in-bits='64' id='e2022826'>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='3eda3263'/>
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
      <parameter type-id='d001a71e'/>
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
      <parameter type-id='bc6a73d9'/>
      <parameter type-id='eaa32e2f'/>
      <return type-id='95e97e5e'/>
    </function-type>
    <function-type size-in-bits='64' id='081bc764'>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='79b9a1c7'/>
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
      <return type-id='bc6a73d9'/>
    </function-type>
    <function-type size-in-bits='64' id='2ea97d28'>
      <parameter type-id='eaa32e2f'/>
      <return type-id='8f92235e'/>
    </function-type>
    <function-type size-in-bits='64' id='2c6d7653'>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='c46b7309'/>
      <return type-id='9c313c2d'/>
    </function-type>
    <function-type size-in-bits='64' id='bf91102c'>
      <parameter type-id='15ad5de7'/>
      <parameter type-id='9c313c2d'/>
      <parameter type-id='9c313c2d'/>
      <return type-id='48b5725f'/>
    </function-type>
    <function-type size-in-bits='64' id='3f0205d8'>
      <parameter type-id='c46b7309'/>
      <parameter type-id='d7532bf7'/>
      <parameter type-id='80f4b756'/>
      <return type-id='48b5725f'/>
    </function-type>
    <function-type size-in-bits='64' id='a09cd93b'>
      <parameter type-id='79b9a1c7'/>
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
      <parameter type-id='79b9a1c7'/>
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
    <function-type size-in-bits='64' id='d3554da0'>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='eaa32e2f'/>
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
</abi-corpus>

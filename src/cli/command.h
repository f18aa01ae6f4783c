// The commands of `pinion`.
#pragma once

#include "app/command.h"

extern const pni_command pni_new_command;
extern const pni_command pni_create_command;
extern const pni_command pni_run_command;
extern const pni_command pni_edit_command;
extern const pni_command pni_build_command;
extern const pni_command pni_check_command;
extern const pni_command pni_test_command;
extern const pni_command pni_convert_command;
extern const pni_command pni_merge_command;
extern const pni_command pni_export_command;

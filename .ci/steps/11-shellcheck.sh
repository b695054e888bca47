#!/usr/bin/env bash
# Every shell script, known by its name or its first line.
# packages: shellcheck
. .ci/common.sh

scripts=()
while IFS= read -r -d '' file; do
    if [[ $file == *.sh ]] || head -n 1 "$file" | grep -qaE '^#!.*[ /](ba)?sh$'; then
        scripts+=("$file")
    fi
done < <(project_files '*')
shellcheck --external-sources --source-path=SCRIPTDIR --source-path="$root" "${scripts[@]}"

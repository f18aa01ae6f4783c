#include "base/system.h"
#include "ports/ports.h"

#include <errno.h>

#if defined(_WIN32)
#include <io.h>
#include <sys/stat.h>
#endif

#define FOLDER "Игры 日本"

static pn_error error;

static bool holds(const char* path, const char* text)
{
    pni_bytes bytes;
    return pni_file_read(path, PNI_MEBIBYTE, &bytes, &error) && is_text(bytes.data, text);
}

static bool has_only(const char* folder, const char* name)
{
    pni_names names = pni_folder_list(folder);
    bool same = names.count == 1 && strcmp(names.items[0], name) == 0;
    pni_names_free(&names);
    return same;
}

static void names_and_bytes_stay_as_they_are(void)
{
    check(pni_file_write(FOLDER "/deep/🎮", "a\n\x1a\r\n", 5, &error));
    check(holds(FOLDER "/deep/🎮", "a\n\x1a\r\n"));
    check(has_only(".", FOLDER) && has_only(FOLDER "/deep", "🎮"));

    FILE* file = fopen(FOLDER "/deep/🎮", "w" PNI_NOT_INHERITED); // as Lua opens one
    check(file && fputs("b\n", file) >= 0 && fclose(file) == 0);
    check(holds(FOLDER "/deep/🎮", "b\n"));
}

static void a_stamp_sees_a_change_within_a_second(void)
{
    check(pni_file_stamp("stamped").kind == PNI_FILE_ABSENT && pni_file_stamp("").kind == PNI_FILE_ABSENT);
    check(pni_file_stamp(".").kind == PNI_FILE_FOLDER && pni_file_stamp(FOLDER "/").kind == PNI_FILE_FOLDER);
    pni_file_write("stamped", "one", 3, &error);
    pni_stamp first = pni_file_stamp("stamped");
    check(first.kind == PNI_FILE_REGULAR && first.size == 3);
    check(llabs(first.modified / 1000000000 - time(NULL)) < 600);
    pni_sleep(0.03);
    pni_file_write("stamped", "two", 3, &error);
    check(pni_file_stamp("stamped").modified > first.modified);
}

static void a_file_is_replaced_whole(void)
{
    check(pni_file_replace("saves/é", "old", 3, &error) && holds("saves/é", "old"));
    check(pni_file_replace("saves/é", "newer", 5, &error) && holds("saves/é", "newer"));
    check(has_only("saves", "é"));
    check(!pni_file_replace("saves", "", 0, &error) && strstr(error.message, "it is a folder"));

    check(pni_file_write("draft", "moved", 5, &error) && pni_disk_rename("draft", "saves/é"));
    check(holds("saves/é", "moved"));
    check(!pni_disk_rename("draft", "saves/é") && errno == ENOENT);
}

static void paths_are_made_absolute(void)
{
    char* here = pni_real_path(".");
    char* folder = pni_format("%s/" FOLDER, here);
    char* absolute = pni_path_absolute(FOLDER);
    check(pni_path_is_absolute(absolute) && !pni_path_is_absolute(FOLDER) && !strchr(absolute, '\\'));
    check(pni_same_file(absolute, FOLDER "/deep/..") && !pni_same_file(absolute, "saves"));

    size_t length;
    check(is_text(pni_path_known_part(FOLDER "/no/such", &length), folder) && length == strlen(FOLDER));
    check(is_text(pni_path_known_part("no/such", &length), here) && length == 0);
    char* root = pni_copy_span(here, pni_path_root_length(here));
    char* missing = pni_format("%sno such folder/file", root);
    check(is_text(pni_path_known_part(missing, &length), root));
    free(missing);
    free(root);
    free(absolute);
    free(folder);
    free(here);
}

#if defined(_WIN32)
static void windows_has_drives_and_backslashes(void)
{
    check(_waccess(L"" FOLDER "\\deep\\🎮", 0) == 0);
    check(pni_path_root_length("c:\\games") == 3 && pni_path_root_length("C:games") == 2);
    check(pni_path_root_length("\\\\host\\share\\games") == 13 && pni_path_root_length("//host") == 6);
    check(pni_path_root_length("\\games") == 1 && pni_path_root_length("games:2") == 0);
    check(is_text(pni_path_absolute("C:\\games\\one/two"), "C:/games/one/two"));
    check(pni_file_write("one\\two/three", "3", 1, &error) && holds("ONE/two/three", "3"));
    check(pni_file_replace("one\\four\\five", "5", 1, &error) && holds("one/four/five", "5"));
    check(pni_file_stamp("NUL").kind == PNI_FILE_SPECIAL);

    pni_environment_set("APPDATA", "C:\\Users\\Zoë");
    check(is_text(pni_user_folder(PNI_USER_DATA, &error), "C:/Users/Zoë"));
}

static void windows_keeps_a_file_that_is_open_or_read_only(void)
{
    check(pni_file_write("kept/file", "old", 3, &error));
    FILE* reader = pni_file_open("kept/file");
    check(!pni_file_replace("kept/file", "new", 3, &error));
    fclose(reader);
    _chmod("kept/file", _S_IREAD);
    check(!pni_file_replace("kept/file", "new", 3, &error));
    check(holds("kept/file", "old") && has_only("kept", "file"));
}
#endif

void check_files(void)
{
    names_and_bytes_stay_as_they_are();
    a_stamp_sees_a_change_within_a_second();
    a_file_is_replaced_whole();
    paths_are_made_absolute();
#if defined(_WIN32)
    windows_has_drives_and_backslashes();
    windows_keeps_a_file_that_is_open_or_read_only();
#endif
}

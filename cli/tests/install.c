// The project as strangers get it: installed, packaged, or fetched by a game's build.
#include "support/program.h"

#define BUILD "'" TOPPLE_BUILD_DIR "'"
#define GAME "\"$SOURCE\"/cli/tests/game"

static void assert_game_runs(const char *cmake_options) {
    shell_expecting(0, "cmake -S " GAME " -B game %s && cmake --build game --parallel 2", cmake_options);
    assert_string_equal(shell_expecting(0, "game/game && game/game_cxx").out, "-9.81\n-9.81\n");
}

static void assert_does_the_main_job(const char *prefix) {
    shell_expecting(0, "t=%s/bin/topple; $t init && $t run scenarios && $t accept && $t check", prefix);
}

static void an_installation_works_wherever_it_is_moved(void **state) {
    (void)state;
    shell_expecting(0, "cmake --install " BUILD " --prefix first && mv first moved");
    assert_does_the_main_job("moved");
    shell_expecting(0, "cd moved/share && test -s topple/topple.schema.json && test -s man/man1/topple.1 &&"
                       "test -s bash-completion/completions/topple");
    assert_game_runs("-DCMAKE_PREFIX_PATH=\"$PWD/moved\"");
    shell_result linked =
        shell_expecting(0, "export PKG_CONFIG_PATH=$(dirname $(find \"$PWD/moved\" -name topple.pc)) &&"
                           "cc " GAME "/game.c $(pkg-config --cflags --libs topple) -o linked &&"
                           "LD_LIBRARY_PATH=$(pkg-config --variable=libdir topple) ./linked");
    assert_string_equal(linked.out, "-9.81\n");
}

static void the_shared_library_exports_exactly_the_public_api(void **state) {
    (void)state;
    skip_unless("test $(uname) = Linux");
    shell_expecting(0, "cmake --install " BUILD " --prefix here &&"
                       "nm -D --defined-only $(find here -name libtopple.so) | awk '{print $3}' | sort > exported &&"
                       "grep -h '^TP_API' here/include/topple/*.h | sed 's/(.*//; s/.*[ *]//' | sort > declared &&"
                       "test -s declared && diff declared exported");
}

static void the_tarball_works(void **state) {
    (void)state;
    shell_expecting(0, "cpack --config " BUILD "/CPackConfig.cmake -G TGZ -B packages && mkdir unpacked &&"
                       "tar -xf packages/*.tar.gz -C unpacked --strip-components=1");
    assert_does_the_main_job("unpacked");
}

static void the_debian_package_works_and_names_what_it_needs(void **state) {
    (void)state;
    skip_unless("command -v dpkg-shlibdeps && command -v file");
    shell_expecting(0,
                    "cpack --config " BUILD "/CPackConfig.cmake -G DEB -B packages && dpkg-deb -x packages/*.deb root");
    shell_expecting(0, "test -s root/usr/share/zsh/vendor-completions/_topple");
    assert_contains(shell_expecting(0, "dpkg-deb -f packages/*.deb Depends").out, "libyaml");
    assert_does_the_main_job("root/usr");
}

// With pkg-config out of reach, none of the tools' libraries can be found.
static void a_game_that_fetches_the_repository_gets_the_engine_alone(void **state) {
    (void)state;
    shell_expecting(
        0, "mkdir copy && (cd \"$SOURCE\" && tar -cf - CMakeLists.txt cmake engine cli viewer) | tar -xf - -C copy &&"
           "cd copy && git init -q && git checkout -qb main && git add . &&"
           "git -c user.name=test -c user.email=test@localhost -c commit.gpgsign=false commit -qm Copy");
    assert_game_runs(
        "-DTOPPLE_URL=\"file://$PWD/copy\" -DCMAKE_DISABLE_FIND_PACKAGE_PkgConfig=ON -DTOPPLE_FEW_LANES=ON");
    assert_string_equal(shell("find game/_deps/topple-build -name '*topple_cli*' -o -name 'test_*'").out, "");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        test_in_folder(an_installation_works_wherever_it_is_moved),
        test_in_folder(the_shared_library_exports_exactly_the_public_api),
        test_in_folder(the_tarball_works),
        test_in_folder(the_debian_package_works_and_names_what_it_needs),
        test_in_folder(a_game_that_fetches_the_repository_gets_the_engine_alone),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

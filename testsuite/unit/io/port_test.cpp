#include "runtime/io/port.h"

#include <fcntl.h>

#include <filesystem>
#include <vector>

#include "runtime/state.h"
#include "testsuite/unit/io/fixture.h"

namespace jird {
namespace {

using namespace std::string_view_literals;

class PortTest : public IoTest {
 protected:
  void SetUp() override { ASSERT_NE(mkdtemp(directory_.data()), nullptr); }
  void TearDown() override {
    IoTest::TearDown();
    std::filesystem::remove_all(directory_);
  }

  std::string path(std::string_view name) { return directory_ + '/' + std::string(name); }

  Value put(Value port, std::string_view text) {
    return jird_print_datum(vm, string(text), port, jird_fixnum(0));
  }

  Value read_line(Value port) {
    return await(
        port, jird_fixnum(0), [&](Value searched) { return jird_read_line(vm, port, searched); },
        jird_is_fixnum);
  }

  // Its descriptor is open for reading, so every write fails.
  Value broken_port() {
    return PortView::make(vm, JIRD_TEXT_OUTPUT, 8, open("/dev/null", O_RDONLY), 0, string("broken"))
        .value();
  }

 private:
  std::string directory_ = testing::TempDir() + "jird-ports-XXXXXX";
};

TEST_F(PortTest, LinesEndInThreeWaysWhereverInputIsSplit) {
  const std::string_view text = "a\nbé\r\n\rc\r\r\nlast";
  for (size_t piece = 1; piece <= text.size(); ++piece) {
    const Value port = trickle(text, piece);
    EXPECT_EQ(show_all([&] { return read_line(port); }), R"("a" "bé" "" "c" "" "last" )") << piece;
  }
}

TEST_F(PortTest, OnlyALeadingByteOrderMarkIsSkipped) {
  for (size_t piece = 1; piece <= 8; ++piece) {
    const auto lines = [&](std::string_view text) {
      const Value port = trickle(text, piece);
      return show_all([&] { return read_line(port); });
    };
    EXPECT_EQ(lines("\uFEFF\n\uFEFF\nb"), R"("" "\xfeff;" "b" )");
    EXPECT_EQ(lines("\uFEFF"), "");
    EXPECT_EQ(lines("\uFEFC\nb"), "\"\uFEFC\" \"b\" ");
    EXPECT_EQ(lines("\xEF\xBB"), "\"\uFFFD\" ");
  }
}

TEST_F(PortTest, CharactersSurviveSplitsAndBadBytesAreReplaced) {
  const std::string_view text = "a€\xFF😀\xE2\x82";
  for (size_t piece = 1; piece <= text.size(); ++piece) {
    Value port = trickle(text, piece);
    EXPECT_EQ(show_all([&] { return await(port, [&] { return jird_read_char(vm, port); }); }),
              "#\\a #\\€ #\\\uFFFD #\\😀 #\\\uFFFD ");
    port = trickle(text, piece);
    const auto attempt = [&](Value progress) {
      return jird_read_string(vm, port, jird_fixnum(2), progress);
    };
    EXPECT_EQ(show_all([&] { return await(port, JIRD_FALSE, attempt, jird_is_pair); }),
              "\"a€\" \"\uFFFD😀\" \"\uFFFD\" ");
  }
}

TEST_F(PortTest, ReadBytevectorWaitsForAllItsBytes) {
  const Value port = trickle("\1\2\3\4\5", 1, JIRD_BINARY_INPUT);
  const auto attempt = [&] { return jird_read_bytevector(vm, port, jird_fixnum(3)); };
  EXPECT_EQ(show_all([&] { return await(port, attempt); }), "#u8(1 2 3) #u8(4 5) ");
}

TEST_F(PortTest, FastPathsDeclineOtherModesAndClosedPorts) {
  const Value in = jird_open_input_string(vm, string("ab"));
  const Value out = jird_open_output_string(vm);
  Value result = JIRD_VOID;
  EXPECT_TRUE(jird_quick_read_char(vm, in, &result));
  EXPECT_EQ(result, jird_char('a'));
  EXPECT_TRUE(jird_quick_write_char(vm, jird_char('z'), out, &result));
  EXPECT_FALSE(jird_quick_read_u8(vm, in, &result));
  EXPECT_FALSE(jird_quick_read_char(vm, out, &result));
  EXPECT_FALSE(jird_quick_write_char(vm, jird_char('z'), in, &result));
  EXPECT_EQ(show(jird_read_u8(vm, in)), "expected a binary input port, but got #<input-port>");
  jird_close_port(vm, in);
  jird_close_port(vm, out);
  EXPECT_FALSE(jird_quick_read_char(vm, in, &result));
  EXPECT_FALSE(jird_quick_write_char(vm, jird_char('z'), out, &result));
  EXPECT_EQ(show(jird_read_char(vm, in)), "the port is closed: #<input-port>");
  EXPECT_EQ(show(jird_get_output_string(vm, out)), "\"z\"");
}

TEST_F(PortTest, OpenPortsAreFlushedAndClosedOnesForgotten) {
  const std::vector<std::string> names{"a", "b é", "c", "d"};
  std::vector<Value> ports;
  for (const std::string& name : names) {
    ports.push_back(jird_open_output_file(vm, string(path(name))));
    EXPECT_EQ(put(ports.back(), name), JIRD_FALSE);
  }
  jird_close_port(vm, ports[1]);
  jird_close_port(vm, ports[3]);
  EXPECT_TRUE(flush_open_ports(vm));
  for (const std::string& name : names)
    EXPECT_EQ(std::filesystem::file_size(path(name)), name.size());
  for (const Value port : ports) EXPECT_EQ(jird_close_port(vm, port), JIRD_VOID);
  EXPECT_EQ(state_of(vm).open_files.size(), 0);
}

TEST_F(PortTest, AsksForADrainAsItsBufferingRequires) {
  const Value lines =
      PortView::make(vm, JIRD_TEXT_OUTPUT, 8, STDOUT_FILENO, PortView::kLineBuffered).value();
  EXPECT_EQ(put(lines, "a"), JIRD_FALSE);
  EXPECT_EQ(put(lines, "b\nc"), JIRD_TRUE);
  EXPECT_EQ(put(jird_current_port(vm, jird_fixnum(STDERR_FILENO)), "a"), JIRD_TRUE);
  EXPECT_EQ(
      put(jird_current_port(vm, jird_fixnum(STDOUT_FILENO)), std::string(kTransferBytes, 'a')),
      JIRD_TRUE);
}

TEST_F(PortTest, AFailedWriteIsReported) {
  const Value port = broken_port();
  put(port, "a");
  EXPECT_EQ(show(jird_drain_port(vm, port)), "cannot write (Bad file descriptor): \"broken\"");
  put(port, "a");
  EXPECT_EXIT(exit_program(vm, 0), testing::ExitedWithCode(kErrorStatus), "cannot write.*broken");
  EXPECT_EQ(jird_close_port(vm, port), JIRD_FAILED);
  EXPECT_EQ(jird_output_port_open_p(vm, port), JIRD_FALSE);
}

TEST_F(PortTest, BadPathsAreFileErrors) {
  EXPECT_EQ(show(jird_open_input_file(vm, string(path("none")))),
            "cannot open (No such file or directory): \"" + path("none") + '"');
  EXPECT_EQ(jird_file_error_p(vm, vm->failure), JIRD_TRUE);
  EXPECT_EQ(jird_open_input_file(vm, string(path(""))), JIRD_FAILED);
  EXPECT_EQ(jird_open_output_file(vm, string(path("a\0b"sv))), JIRD_FAILED);
  EXPECT_FALSE(std::filesystem::exists(path("a")));
}

TEST_F(PortTest, AFailingStatusNeverLooksLikeSuccess) {
  EXPECT_EXIT(jird_exit_now(vm, JIRD_TRUE), testing::ExitedWithCode(0), "");
  EXPECT_EXIT(jird_exit_now(vm, JIRD_FALSE), testing::ExitedWithCode(1), "");
  EXPECT_EXIT(jird_exit_now(vm, jird_fixnum(3)), testing::ExitedWithCode(3), "");
  EXPECT_EXIT(jird_exit_now(vm, jird_fixnum(256)), testing::ExitedWithCode(1), "");
}

}  // namespace
}  // namespace jird

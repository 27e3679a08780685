// Content that is wrong although its checksum is right.
#include "frontend/interface/bytes.h"
#include "frontend/interface/file.h"
#include "testsuite/unit/interface/fixture.h"

namespace jird {
namespace {

using interface::ByteReader;
using interface::Damaged;
using testing::HasSubstr;
using Damage = InterfaceTest;

TEST(ByteReader, RefusesWhatDoesNotFit) {
  EXPECT_THROW(ByteReader("").number(), Damaged);
  EXPECT_THROW(ByteReader("\x80").number(), Damaged);
  EXPECT_THROW(ByteReader(std::string(20, '\x80')).number<uint64_t>(), Damaged);
  EXPECT_THROW(ByteReader("\xFF\xFF\xFF\xFF\x7F").number(), Damaged);
  EXPECT_THROW(ByteReader("\2").number<bool>(), Damaged);
  EXPECT_THROW(ByteReader("\3ab").text(), Damaged);
  EXPECT_THROW(ByteReader("\3ab").count(), Damaged);
  EXPECT_THROW(ByteReader("abc").fixed<uint32_t>(), Damaged);
  EXPECT_EQ(ByteReader("\2ab").count(), 2);
}

TEST_F(Damage, AFrameThatIsNotCompressed) {
  EXPECT_FALSE(interface::unpack(interface::pack_uncompressed("content")));
}

TEST_F(Damage, ContentThatIsCutShort) {
  write("main.scm", "(import (scheme base)) (size (swap (cons 1 2)))");
  const std::string expected = round_trip();
  const std::filesystem::path file = path("modules/jird/pairs.ji");
  const std::string content = interface::unpack(interface::read_file(file).value()).value();

  write_whole_file(file, interface::pack(content.substr(0, 5)));
  EXPECT_EQ(compile().text, expected);

  write_whole_file(file, interface::pack(content.substr(0, content.size() / 2)));
  EXPECT_THAT(compile().text, HasSubstr("jird/pairs.sld is damaged"));
}

}  // namespace
}  // namespace jird

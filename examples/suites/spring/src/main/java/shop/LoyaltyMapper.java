package shop;

import org.apache.ibatis.annotations.Mapper;
import org.apache.ibatis.annotations.Select;
import org.apache.ibatis.annotations.Update;

@Mapper
interface LoyaltyMapper {
  @Select("SELECT points FROM loyalty WHERE customer = #{customer}")
  int points(int customer);

  @Update("UPDATE loyalty SET points = #{points} WHERE customer = #{customer}")
  void setPoints(int customer, int points);
}

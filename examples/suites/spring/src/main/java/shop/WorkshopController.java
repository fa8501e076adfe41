package shop;

import org.springframework.http.HttpStatus;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.transaction.annotation.Transactional;
import org.springframework.web.bind.annotation.DeleteMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RestController;
import org.springframework.web.server.ResponseStatusException;

/** The race is between the two endpoints: somebody joins a workshop as it is cancelled. */
@RestController
@Transactional
class WorkshopController {
  private static final String CANCELLED = "SELECT cancelled FROM workshop WHERE id = ?";
  private static final String ATTENDEES = "SELECT COUNT(*) FROM attendee WHERE workshop_id = ?";

  private final JdbcTemplate database;

  WorkshopController(JdbcTemplate database) {
    this.database = database;
  }

  @PostMapping("/workshops/{id}/attendees")
  void join(@PathVariable int id) {
    refuseIf(database.queryForObject(CANCELLED, Boolean.class, id));
    database.update("INSERT INTO attendee (workshop_id) VALUES (?)", id);
  }

  @DeleteMapping("/workshops/{id}")
  void cancel(@PathVariable int id) {
    refuseIf(database.queryForObject(CANCELLED, Boolean.class, id));
    refuseIf(database.queryForObject(ATTENDEES, Integer.class, id) > 0);
    database.update("UPDATE workshop SET cancelled = TRUE WHERE id = ?", id);
  }

  private static void refuseIf(boolean conflict) {
    if (conflict) {
      throw new ResponseStatusException(HttpStatus.CONFLICT);
    }
  }
}

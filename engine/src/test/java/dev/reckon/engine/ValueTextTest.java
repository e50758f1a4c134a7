package dev.reckon.engine;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.LocalDate;
import java.time.LocalTime;
import java.time.format.DateTimeFormatter;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ValueTextTest {
    @ParameterizedTest
    @CsvSource({
        "2024-02-09, 00:00",
        "0999-12-31, 23:59:59.999999999",
        "1000-10-10, 09:05:01.000001",
        "+10000-01-01, 12:00:00.5",
        "-0044-03-15, 10:10:10.010"
    })
    void datesAndTimesAreWrittenAsIsoHasThem(LocalDate day, LocalTime time) {
        String iso = DateTimeFormatter.ISO_LOCAL_TIME.format(time);
        assertThat(ValueText.of(time)).isEqualTo(iso);
        assertThat(ValueText.of(day.atTime(time))).isEqualTo(day + " " + iso);
    }
}

package shop;

import org.springframework.data.jpa.repository.JpaRepository;

interface Tariffs extends JpaRepository<Tariff, Long> {}

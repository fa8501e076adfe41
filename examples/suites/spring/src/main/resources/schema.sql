DROP TABLE IF EXISTS gift_card, subscriber, loyalty, workshop, attendee;
CREATE TABLE gift_card (code VARCHAR(20) PRIMARY KEY, cents INT NOT NULL);
CREATE TABLE subscriber (id INT AUTO_INCREMENT PRIMARY KEY, email VARCHAR(80) NOT NULL, KEY (email));
CREATE TABLE loyalty (customer INT PRIMARY KEY, points INT NOT NULL);
CREATE TABLE workshop (id INT AUTO_INCREMENT PRIMARY KEY, cancelled BOOL NOT NULL);
CREATE TABLE attendee (id INT AUTO_INCREMENT PRIMARY KEY, workshop_id INT NOT NULL, KEY (workshop_id));
